import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { AGENTS, agentNamed, nameOf } from '../../agents/agents.ts'
import { OndeckError } from '../../errors.ts'
import { thisMachine } from '../setup/machine.ts'

/** The agents that can judge with no tools and no saved transcript. */
export const JUDGE_NAMES = AGENTS.filter(({ judge }) => judge)
  .map(nameOf)
  .sort()

export interface PreparedJudge {
  /** It reads the prompt on standard input. */
  command: string[]
  env: Record<string, string>
  /** A folder of its own, so that no project's settings or instructions reach it. */
  cwd: string
  /** Removes that folder, and whatever the agent has saved of the run. */
  cleanUp(): void
}

const remove = (path: string): void => rmSync(path, { recursive: true, force: true })

export function prepareJudge(name: string): PreparedJudge {
  const agent = agentNamed(name)
  if (!agent?.judge) throw new OndeckError('invalid', `"${name}" is no judge. There are ${JUDGE_NAMES.join(', ')}.`)
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), 'ondeck-judge-')))
  try {
    const { command, env, files = {}, leftovers } = agent.judge(cwd, thisMachine())
    for (const [path, text] of Object.entries(files)) writeFileSync(path, text)
    return { command, env: { ...env, PWD: cwd }, cwd, cleanUp: () => [...(leftovers?.() ?? []), cwd].forEach(remove) }
  } catch (error) {
    remove(cwd)
    throw error
  }
}
