import type { Agent, Machine, SettingsFile, SetupTarget } from '../agent.ts'
import { pluginHead } from '../launch.ts'
import { WRAP_UP_NAME, wrapUpMarkdown } from '../wrap-up.ts'
import { sessionsIn } from './database.ts'
import { opencodeFormat } from './transcript.ts'

const opencodeFolder = ({ env, home }: Machine): string => `${env.XDG_CONFIG_HOME || `${home}/.config`}/opencode`

/** OpenCode has no hooks, so this plugin sends their events. Version 1 calls `server`, and version 2 `setup`. */
const PLUGIN = `
function sessionsIn(cwd) {
  /** For each session, what ondeck has told its model. */
  const told = new Map()
  const send = (hook_event_name, session_id) =>
    ondeck({ hook_event_name, session_id, cwd, transcript_path: 'opencode:' + session_id })
  return {
    context: (id) => told.get(id) ?? [],
    async prompt(id) {
      const { forUser, forModel } = await send(told.has(id) ? 'UserPromptSubmit' : 'SessionStart', id)
      told.set(id, [...this.context(id), ...(forModel ? [forModel] : [])])
      return forUser
    },
    idle: (id) => told.has(id) && send('Stop', id),
    end: () => Promise.all([...told.keys()].map((id) => send('SessionEnd', id))),
  }
}

async function server({ directory, client }) {
  const sessions = sessionsIn(directory)
  const subagents = new Set()
  return {
    async 'chat.message'({ sessionID }) {
      const message = !subagents.has(sessionID) && (await sessions.prompt(sessionID))
      if (message) client.tui.showToast({ body: { message, variant: 'info', duration: 15000 } }).catch(() => {})
    },
    async 'experimental.chat.system.transform'({ sessionID }, { system }) {
      system.push(...sessions.context(sessionID))
    },
    async event({ event: { type, properties } }) {
      if (type === 'session.created' && properties.info.parentID) subagents.add(properties.info.id)
      if (type === 'session.idle') await sessions.idle(properties.sessionID)
    },
    dispose: sessions.end,
  }
}

async function setup({ location, session, event }) {
  const sessions = sessionsIn(location.directory)
  await session.hook('prompt', async ({ sessionID }) => {
    if (!(await session.get({ sessionID })).parentID) await sessions.prompt(sessionID)
  })
  await session.hook('context', ({ sessionID, system }) => {
    system.push(...sessions.context(sessionID).map((text) => ({ type: 'text', text })))
  })
  const stop = new AbortController()
  async function watch() {
    for await (const { type, data } of event.subscribe({ signal: stop.signal })) {
      if (/^session.execution.(succeeded|failed|interrupted)$/.test(type)) await sessions.idle(data.sessionID)
    }
  }
  watch().catch(() => {})
  return () => {
    stop.abort()
    return sessions.end()
  }
}

export default { id: 'ondeck', server, setup }
`

function files({ machine, root, launch }: SetupTarget): SettingsFile[] {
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
