import type { Agent, Machine, SettingsFile, SetupTarget } from '../agent.ts'
import { hooksFor, posixHook, powerShellHook, serverStart } from '../launch.ts'
import { WRAP_UP_NAME, wrapUpMarkdown } from '../wrap-up.ts'
import { copilotFormat } from './transcript.ts'

const copilotFolder = ({ env, home }: Machine): string => env.COPILOT_HOME || `${home}/.copilot`

const EVENTS = /[\\/]session-state[\\/]([^\\/]+)[\\/]events\.jsonl$/

function files({ machine, root, launch }: SetupTarget): SettingsFile[] {
  const folder = root ? `${root}/.github` : copilotFolder(machine)
  const commands = { bash: posixHook(launch), powershell: powerShellHook(launch) }
  const hooks = hooksFor((timeoutSec) => ({ type: 'command', ...commands, timeoutSec }))
  return [
    { kind: 'hooks', path: `${folder}/hooks/ondeck.json`, hooks, frame: { version: 1 } },
    {
      kind: 'servers',
      path: `${folder}/${root ? 'mcp.json' : 'mcp-config.json'}`,
      table: 'mcpServers',
      start: { type: 'stdio', ...serverStart(launch) },
    },
    { kind: 'prompt', path: `${folder}/skills/${WRAP_UP_NAME}/SKILL.md`, text: wrapUpMarkdown(launch) },
  ]
}

export const copilot: Agent = {
  title: 'GitHub Copilot CLI',
  format: copilotFormat,
  logs: {
    places: (machine) => [`${copilotFolder(machine)}/session-state`],
    depth: 1,
    pattern: EVENTS,
    sessions: (path) => [{ id: EVENTS.exec(path)?.[1] }],
  },
  setup: {
    program: 'copilot',
    folder: copilotFolder,
    files,
    next: `gives your list to its model in a folder that you trust. End a session with /${WRAP_UP_NAME}.`,
  },
}
