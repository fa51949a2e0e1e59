/**
 * `npm run test:agents`: installs the real agents, then runs their tests where loopback is the only network, and
 * where every process ends with the tests. Arguments go to Vitest.
 */
import { spawnSync } from 'node:child_process'
import { delimiter } from 'node:path'
import { installAgents } from './packages.ts'

if (process.platform !== 'linux') throw new Error('These tests need the namespaces of Linux. Run them in a container.')

const env = { ...process.env, AGENT_PROGRAMS: installAgents().join(delimiter) }
const asRoot = process.getuid?.() === 0 ? [] : ['--map-root-user']
const namespaces = [...asRoot, '--net', '--pid', '--fork', '--kill-child', '--mount-proc']
const script =
  'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && vitest run test/agents/real --maxWorkers=1 "$@"; exit $?'

const { status, error } = spawnSync('unshare', [...namespaces, 'sh', '-c', script, 'sh', ...process.argv.slice(2)], {
  env,
  stdio: 'inherit',
})
if (error) throw error
process.exitCode = status ?? 1
