import type { Agent, FoundSession, Machine } from '../agent.ts'
import { type Fields, fieldsOf, jsonLines, listOf, parseJson, stringOf } from '../format.ts'
import { CLINE_HEADER, clineFormat } from './transcript.ts'

/** The CLI's messages, with a manifest beside them that lacks the `.messages`. */
const CLI_SESSION = /[\\/]([^\\/]+)[\\/]\1\.messages\.json$/
/** The editor extension's messages, under its storage folder. */
const EDITOR_TASK = /^(.*)[\\/]tasks[\\/]([^\\/]+)[\\/]api_conversation_history\.json$/

const EDITORS = ['Code', 'Code - Insiders', 'VSCodium', 'Cursor', 'Windsurf']

function places({ env, home }: Machine): string[] {
  const data = env.CLINE_DATA_DIR || `${env.CLINE_DIR || `${home}/.cline`}/data`
  const settings = [env.APPDATA || env.XDG_CONFIG_HOME || `${home}/.config`, `${home}/Library/Application Support`]
  const editors = settings.flatMap((folder) => EDITORS.map((editor) => `${folder}/${editor}`))
  return [
    env.CLINE_SESSION_DATA_DIR || `${data}/sessions`,
    ...editors.map((editor) => `${editor}/User/globalStorage/saoudrizwan.claude-dev/tasks`),
  ]
}

const jsonAt = (path: string, machine: Machine): unknown => parseJson(machine.read(path) ?? '')

/** Only the CLI's sessions have an id to resume by. */
function headerOf(path: string, machine: Machine): Fields {
  const [, storage, task] = EDITOR_TASK.exec(path) ?? []
  if (storage) {
    const tasks = listOf(jsonAt(`${storage}/state/taskHistory.json`, machine)).map(fieldsOf)
    return { cwd: tasks.find(({ id }) => id === task)?.cwdOnTaskInitialization, ts: Number(task) }
  }
  const manifest = fieldsOf(jsonAt(path.replace(/\.messages\.json$/, '.json'), machine))
  return { id: manifest.session_id, cwd: manifest.cwd, ts: manifest.started_at }
}

/** Cline rewrites one JSON document, which becomes a record for each message here. */
function sessions(path: string, machine: Machine): FoundSession[] {
  function content(): string {
    const document = jsonAt(path, machine)
    if (!document) throw new Error('It is not whole JSON. Cline may be writing it.')
    const messages = listOf(fieldsOf(document).messages ?? document)
    return jsonLines([{ type: CLINE_HEADER, ...headerOf(path, machine) }, ...messages])
  }
  const id = CLI_SESSION.exec(path)?.[1] ?? EDITOR_TASK.exec(path)?.[2]
  return [{ id: `cline-${id}`, folder: () => stringOf(headerOf(path, machine).cwd) || undefined, content }]
}

export const cline: Agent = {
  title: 'Cline',
  format: clineFormat,
  logs: { places, depth: 1, pattern: new RegExp(`${CLI_SESSION.source}|${EDITOR_TASK.source}`), sessions },
}
