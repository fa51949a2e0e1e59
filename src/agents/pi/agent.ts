import type { Agent, Machine, SettingsFile, SetupTarget } from '../agent.ts'
import { pluginHead, serverStart } from '../launch.ts'
import { WRAP_UP_NAME, wrapUpMarkdown } from '../wrap-up.ts'
import { piFormat } from './transcript.ts'

const piFolder = ({ env, home }: Machine): string => env.PI_CODING_AGENT_DIR || `${home}/.pi/agent`

/** Pi has no hooks, so this extension sends their events. */
const EXTENSION = `
export default function (pi) {
  let unsent = []

  async function send(hook_event_name, { cwd, sessionManager, hasUI, ui }) {
    const session = { session_id: sessionManager.getSessionId(), transcript_path: sessionManager.getSessionFile() }
    const { forUser, forModel } = await ondeck({ hook_event_name, cwd, ...session })
    if (forUser && hasUI) ui.notify(forUser, 'info')
    if (forModel) unsent.push(forModel)
  }

  pi.on('session_start', (_event, context) => send('SessionStart', context))
  pi.on('session_compact', (_event, context) => send('SessionStart', context))
  pi.on('before_agent_start', async (_event, context) => {
    await send('UserPromptSubmit', context)
    const content = unsent.join('\\n')
    unsent = []
    if (content) return { message: { customType: 'ondeck', content, display: false } }
  })
  pi.on('agent_end', (_event, context) => send('Stop', context))
  pi.on('session_shutdown', (_event, context) => send('SessionEnd', context))
}
`

function files({ machine, root, launch }: SetupTarget): SettingsFile[] {
  const folder = root ? `${root}/.pi` : piFolder(machine)
  // Tools that are not `direct` reach the model only through scripts.
  const server = { start: serverStart(launch), defaults: { exposure: 'direct' } }
  return [
    { kind: 'plugin', path: `${folder}/extensions/ondeck.js`, text: pluginHead(launch) + EXTENSION },
    { kind: 'servers', path: `${folder}/mcp.json`, table: 'mcpServers', ...server },
    { kind: 'prompt', path: `${folder}/prompts/${WRAP_UP_NAME}.md`, text: wrapUpMarkdown(launch) },
  ]
}

export const pi: Agent = {
  title: 'Pi',
  format: piFormat,
  logs: {
    places: (machine) => [machine.env.PI_CODING_AGENT_SESSION_DIR || `${piFolder(machine)}/sessions`],
    jsonLines: true,
  },
  setup: {
    program: 'pi',
    folder: piFolder,
    files,
    next: `opens with your list in a project that you trust. End a session with /${WRAP_UP_NAME}.`,
  },
}
