import type { Agent, Setup, SetupTarget } from '../../agents/agent.ts'
import { AGENTS } from '../../agents/agents.ts'
import { toOndeckError } from '../../errors.ts'
import { hasHooks } from './edits.ts'
import { filesOf } from './install.ts'
import { launcher } from './launcher.ts'
import { thisMachine } from './machine.ts'

/** One row of `ondeck doctor`. */
export interface Finding {
  check: string
  /** `note`: ondeck works without. */
  state: 'ok' | 'note' | 'fail'
  detail: string
  fix?: string
}

function isInstalled(setup: Setup, target: SetupTarget): boolean {
  const { exists, settings } = target.machine
  const files = filesOf(setup, target)
  const inFiles = files.some(({ kind, path }) =>
    kind === 'hooks' ? hasHooks(settings(path)) : kind === 'plugin' && exists(path),
  )
  return inFiles || Boolean(setup.hasPlugin?.(target))
}

function findingsOf({ title, setup }: Agent, targets: SetupTarget[]): Finding[] {
  if (!setup) return []
  try {
    const obstacles = targets.filter((target) => isInstalled(setup, target)).map((target) => setup.obstacle?.(target))
    if (obstacles.includes(undefined)) return [{ check: 'Hooks', state: 'ok', detail: `installed for ${title}` }]
    return obstacles.slice(0, 1).map((obstacle) => ({
      check: 'Hooks',
      state: 'note',
      detail: `${title}: ${obstacle?.detail}`,
      fix: obstacle?.fix,
    }))
  } catch (error) {
    const detail = `${title}: ${toOndeckError(error).message}`
    return [{ check: 'Hooks', state: 'fail', detail, fix: 'Mend that file, then run `ondeck init`.' }]
  }
}

/** For each agent that is set up, in this checkout or for all projects, whether its hooks will run. */
export function agentFindings(root: string | undefined): Finding[] {
  const targets = [root, undefined].map((at) => ({ machine: thisMachine(), root: at, launch: launcher() }))
  const findings = AGENTS.flatMap((agent) => findingsOf(agent, targets))
  return findings.length
    ? findings
    : [{ check: 'Hooks', state: 'note', detail: 'not installed', fix: 'Run `ondeck init`.' }]
}
