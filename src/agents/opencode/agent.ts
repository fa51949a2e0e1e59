import type { Agent, Machine, SettingsFile, Target } from '../agent.ts'
import { pluginHead } from '../launch.ts'
import { WRAP_UP_NAME, wrapUpMarkdown } from '../wrap-up.ts'
import { sessionsIn } from './database.ts'
import { opencodeFormat } from './transcript.ts'

const opencodeFolder = ({ env, home }: Machine): string => `${env.XDG_CONFIG_HOME || `${home}/.config`}/opencode`

/** OpenCode has no hooks, so this plugin sends their events. */
const PLUGIN = `
async function server({ directory, client }) {
  /** For each session, what ondeck has told its model. */
  const told = new Map()
  const subagents = new Set()

  const send = (hook_event_name, session_id) =>
    ondeck({ hook_event_name, session_id, cwd: directory, transcript_path: 'opencode:' + session_id })

  return {
    async 'chat.message'({ sessionID }) {
      if (subagents.has(sessionID)) return
      const { forUser, forModel } = await send(told.has(sessionID) ? 'UserPromptSubmit' : 'SessionStart', sessionID)
      told.set(sessionID, [...(told.get(sessionID) ?? []), ...(forModel ? [forModel] : [])])
      if (forUser) client.tui.showToast({ body: { message: forUser, variant: 'info', duration: 15000 } }).catch(() => {})
    },
    async 'experimental.chat.system.transform'({ sessionID }, { system }) {
      system.push(...(told.get(sessionID) ?? []))
    },
    async event({ event: { type, properties } }) {
      if (type === 'session.created' && properties.info.parentID) subagents.add(properties.info.id)
      if (type === 'session.idle' && told.has(properties.sessionID)) await send('Stop', properties.sessionID)
    },
    dispose: () => Promise.all([...told.keys()].map((id) => send('SessionEnd', id))),
  }
}

export default { id: 'ondeck', server }
`

function files({ machine, root, launch }: Target): SettingsFile[] {
  const folder = root ? `${root}/.opencode` : opencodeFolder(machine)
  const usual = `${root ?? folder}/opencode.json`
  const path = machine.exists(`${usual}c`) && !machine.exists(usual) ? `${usual}c` : usual
  return [
    { kind: 'plugin', path: `${folder}/plugins/ondeck.js`, text: pluginHead(launch) + PLUGIN },
    { kind: 'servers', path, table: 'mcp', start: { type: 'local', command: [...launch, 'mcp'] } },
    { kind: 'prompt', path: `${folder}/commands/${WRAP_UP_NAME}.md`, text: wrapUpMarkdown(launch) },
  ]
}

export const opencode: Agent = {
  title: 'OpenCode',
  format: opencodeFormat,
  logs: {
    places: ({ env, home }) => [`${env.XDG_DATA_HOME || `${home}/.local/share`}/opencode`],
    depth: 0,
    pattern: /[\\/]opencode(?:-[\w.-]+)?\.db$/,
    sessions: sessionsIn,
  },
  setup: {
    program: 'opencode',
    folder: opencodeFolder,
    files,
    next: `gets your list with your first prompt. End a session with /${WRAP_UP_NAME}.`,
  },
}
