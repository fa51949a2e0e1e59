// `npm run demo`: the built CLI, the example hand-off and the GitHub stand-in, in a folder that is removed afterwards.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { BIN, createUser } from './cli.ts'
import { EXAMPLE, exampleTime, playNight } from './example.ts'
import { startGitHub } from './github/index.ts'

const github = await startGitHub()
const user = createUser({ GITHUB_API_URL: github.url, TERM: process.env.TERM, NO_COLOR: process.env.NO_COLOR })
playNight(github)
user.write('HANDOFF.md', EXAMPLE, exampleTime())

console.log('DEMO: the example hand-off, reconciled with a made-up GitHub on loopback. None of it is real.\n')
const [code] = await once(
  spawn(process.execPath, [BIN, 'refresh'], { cwd: user.repo, env: user.env, stdio: 'inherit' }),
  'exit',
)
await github.close()
user.remove()
process.exitCode = code
