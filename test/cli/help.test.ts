import { afterAll, expect, test } from 'vitest'
import { createUser } from '../support/cli.ts'

const user = createUser()
afterAll(() => user.remove())

test('fits 80 columns', async () => {
  const { stdout } = await user.run(['--help'])
  expect(stdout.split('\n').filter((line) => line.length > 80)).toEqual([])
})

test.each([
  ['don', ' Did you mean `ondeck done`?'],
  ['serach', ' Did you mean `ondeck session search`?'],
  ['sesion', ' Did you mean `ondeck session`?'],
  ['status', ''],
])('says how to see the list for `ondeck %s`, and offers a near spelling', async (word, offer) => {
  const stderr = `ondeck: There is no command "${word}". \`ondeck\` alone shows the list.${offer} See \`ondeck --help\`.\n`
  expect(await user.run([word])).toMatchObject({ code: 2, stderr })
})

test.each(['search', 'resume'])('offers the whole command for `ondeck %s`', async (word) => {
  const stderr = expect.stringContaining(`Did you mean \`ondeck session ${word}\`?`)
  expect(await user.run([word, 'export'])).toMatchObject({ code: 2, stderr })
})
