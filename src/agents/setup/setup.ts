import { homedir } from 'node:os'
import { join } from 'node:path'
import { claudeFolder, codexFolder } from '../../client/config.ts'

export const AGENTS = ['claude', 'codex'] as const

export type Agent = (typeof AGENTS)[number]

/** Where an agent keeps its settings: for the project at `root`, or for all projects where that is undefined. */
export function agentFiles(agent: Agent, root: string | undefined): { hooks: string; mcp: string; wrapUp: string } {
  if (agent === 'claude') {
    const folder = root ? join(root, '.claude') : claudeFolder()
    const mcp = root ? join(root, '.mcp.json') : join(process.env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json')
    return { hooks: join(folder, 'settings.json'), mcp, wrapUp: join(folder, 'commands', 'ondeck-wrapup.md') }
  }
  const folder = root ? join(root, '.codex') : codexFolder()
  const wrapUp = join(root ?? homedir(), '.agents', 'skills', 'ondeck-wrapup', 'SKILL.md')
  return { hooks: join(folder, 'hooks.json'), mcp: join(folder, 'config.toml'), wrapUp }
}
