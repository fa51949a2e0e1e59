import { execFileSync } from 'node:child_process'
import { afterAll, expect, test } from 'vitest'
import { createUser } from '../support/cli.ts'

const user = createUser()
afterAll(() => user.remove())

test.runIf(process.platform !== 'win32').each([
  ['sn', ['snooze']],
  ['session se', ['search']],
  ['session search timeout --ma', ['--match']],
  ['--fu', ['--full']],
  ['backg', []],
])('bash completes "ondeck %s" with %j', async (typed, choices) => {
  const { stdout: script } = await user.run(['completions', 'bash'])
  const completing = `COMP_WORDS=(ondeck ${typed}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _ondeck; echo "\${COMPREPLY[@]}"`
  const offered = execFileSync('bash', ['-c', `${script}\n${completing}`], { encoding: 'utf8' })
  expect(offered.split(/\s+/).filter(Boolean)).toEqual(choices)
})

test('names the shells that it knows', async () => {
  expect(await user.run(['completions', 'csh'])).toMatchObject({ code: 2, stderr: expect.stringContaining('zsh') })
})
