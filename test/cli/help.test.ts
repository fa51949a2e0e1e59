import { afterAll, expect, test } from 'vitest'
import { createUser } from '../support/cli.ts'

const user = createUser()
afterAll(() => user.remove())

test('fits 80 columns', async () => {
  const { stdout } = await user.run(['--help'])
  expect(stdout.split('\n').filter((line) => line.length > 80)).toEqual([])
})

test.each(['search', 'resume'])('offers the whole command for `ondeck %s`', async (word) => {
  const stderr = expect.stringContaining(`Did you mean \`ondeck session ${word}\`?`)
  expect(await user.run([word, 'export'])).toMatchObject({ code: 2, stderr })
})
