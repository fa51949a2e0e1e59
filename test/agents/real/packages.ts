import { execFileSync } from 'node:child_process'
import { existsSync, rmSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'

/** The makers' own packages, at the versions that the tests have passed with. */
const PACKAGES = {
  '@anthropic-ai/claude-code': '2.1.358',
  '@openai/codex': '0.177.4',
  '@google/gemini-cli': '0.72.0',
  'opencode-ai': '1.19.5',
  '@opencode/cli': '2.2.5',
  '@github/copilot': '1.0.102',
  '@earendil-works/pi-coding-agent': '1.12.0',
  cline: '3.0.76',
}

/** They take over 2 GB and some are proprietary, so they stay outside the project. */
const CACHE = process.env.ONDECK_TEST_AGENTS || join(homedir(), '.cache', 'ondeck-test-agents')

/** Installs what is missing, and gives the folders that hold the programs. Of two with one name, the first wins. */
export function installAgents(): string[] {
  return Object.entries(PACKAGES).map(([name, version]) => {
    const prefix = join(CACHE, `${name}@${version}`.replace(/[/@]/g, '_'))
    const stamp = join(prefix, 'installed')
    if (!existsSync(stamp)) {
      console.log(`Installing ${name} ${version} in ${prefix}`)
      rmSync(prefix, { recursive: true, force: true })
      // Several put their program in place with an install script.
      const options = [
        '--global',
        '--prefix',
        prefix,
        '--ignore-scripts=false',
        `--allow-scripts=${name}`,
        '--loglevel=error',
      ]
      execFileSync('npm', ['install', ...options, `${name}@${version}`], { cwd: homedir(), stdio: 'inherit' })
      writeFileSync(stamp, '')
    }
    return join(prefix, 'bin')
  })
}
