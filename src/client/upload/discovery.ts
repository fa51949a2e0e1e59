/** Finds logs: those that the user names, and those that the agents' adapters know of. */
import { existsSync, lstatSync, readdirSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import type { Agent, FoundSession, Machine } from '../../agents/agent.ts'
import { AGENTS, agentNamed } from '../../agents/agents.ts'
import { parseJson, stringOf } from '../../agents/format.ts'
import { messageOf, OndeckError } from '../../errors.ts'
import { SUBAGENT_SEPARATOR } from '../../history/types.ts'
import { complain } from '../../system/streams.ts'
import { decode } from '../../text/utf8.ts'
import { findCheckout, isInside } from '../checkout.ts'
import { thisMachine } from '../setup/machine.ts'
import { idOf, type LogFile, logFileAt, openContent, slug } from './log-file.ts'

/** The name of a log, which may be rotated and packed, as `app.log.2.gz` is. */
const ANY_LOG =
  /\.(?:jsonl|cast|log|txt|out|typescript)(?:[.-]\d+)?(?:\.gz|\.zst)?$|[\\/](?:typescript|session-[^\\/]*\.json)$/i
const TRANSCRIPT = /\.jsonl(?:\.zst)?$/
/** The first record can be a pasted image, with the working folder behind it. */
const HEAD_BYTES = [16 * 1024, 4 * 1024 * 1024]

const agentAt = (path: string): Agent | undefined => AGENTS.find(({ logs }) => logs.pattern?.test(path))

function isCommitted(path: string): boolean {
  const git = ['git', '-C', dirname(path), '--literal-pathspecs']
  try {
    return thisMachine().output([...git, 'ls-tree', 'HEAD', '--', basename(path)]) !== ''
  } catch {
    // There is no repository here.
    return false
  }
}

/** A link that came with a clone may not lead to the user's other files. One that the user made may. */
function mayFollow(link: string): boolean {
  if (!isCommitted(link)) return true
  if (isInside(findCheckout(dirname(link)).root, realpathSync.native(link))) return true
  complain(`${link} was passed over: it is a committed link that leads out of its checkout.`)
  return false
}

/** The regular files under a folder, by the paths that lead to them. Each folder is entered once, whatever links to it. */
function filesUnder(folder: string, depth = Number.POSITIVE_INFINITY, entered = new Set<string>()): string[] {
  if (!existsSync(folder) || !statSync(folder).isDirectory()) return []
  const real = realpathSync(folder)
  if (entered.has(real)) return []
  entered.add(real)
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name)
    const kind = entry.isSymbolicLink() && existsSync(path) && mayFollow(path) ? statSync(path) : entry
    if (kind.isFile()) return [path]
    return kind.isDirectory() && depth > 0 ? filesUnder(path, depth - 1, entered) : []
  })
}

function folderOfLog(path: string, machine: Machine): string | undefined {
  const [own] = agentAt(path)?.logs.sessions?.(path, machine) ?? []
  return own?.folder?.() ?? (existsSync(path) ? workingFolderOf(logFileAt(path)) : undefined)
}

function logOf(
  file: LogFile,
  { id, parentPath, folder, content, modifiedAt }: FoundSession,
  machine: Machine,
): LogFile {
  const log: LogFile = { ...file, id: id ?? file.id, folder }
  if (content) log.content = () => Buffer.from(content())
  if (parentPath) {
    const parent = existsSync(parentPath) ? realpathSync(parentPath) : parentPath
    log.id = idOf(parent) + SUBAGENT_SEPARATOR + slug(id ?? '')
    log.folder = () => folderOfLog(parentPath, machine)
  }
  // A session in an agent's database changes by its own time, and its size is not known before it is read.
  return modifiedAt ? { ...log, modifiedAt, stamp: String(modifiedAt), size: 0 } : log
}

/** The logs in these files. An agent may clear out a file between the listing and the look at it. */
function logsIn(paths: string[], machine: Machine): LogFile[] {
  const byRealPath = new Map(paths.filter(existsSync).map((path) => [realpathSync(path), path]))
  return [...byRealPath].flatMap(([real, found]) => {
    const path = agentAt(real) ? real : found
    const sessions = agentAt(path)?.logs.sessions?.(path, machine) ?? [{}]
    const file = logFileAt(real)
    return sessions.map((session) => logOf(file, session, machine))
  })
}

function machineAt(folders: string[]): Machine {
  const roots = folders.map((folder) => findCheckout(folder)).flatMap(({ root, mainRoot }) => [root, mainRoot])
  return thisMachine([...folders, ...roots])
}

function logsOfAgent({ logs }: Agent, machine: Machine): LogFile[] {
  const isLog = (path: string): boolean => Boolean(agentAt(path) || (logs.jsonLines && TRANSCRIPT.test(path)))
  // A place that is itself a log lies in a checkout, so it is not followed if it is a link.
  const filesAt = (place: string): string[] =>
    existsSync(place) && lstatSync(place).isFile() ? [place] : filesUnder(place, logs.depth)
  const places = logs.places(machine).map((place) => resolve(place))
  return logsIn(places.flatMap(filesAt).filter(isLog), machine)
}

const isNamedAsLog = (path: string): boolean => Boolean(agentAt(path)) || ANY_LOG.test(path)

function pathsAt(given: string, passedOver: string[]): string[] {
  const stats = statSync(given, { throwIfNoEntry: false })
  if (!stats) throw new OndeckError('not_found', `There is no file ${given}.`)
  const path = realpathSync(given)
  if (stats.isDirectory()) {
    const logs: string[] = []
    for (const found of filesUnder(path)) {
      if (isNamedAsLog(found)) logs.push(found)
      else passedOver.push(found)
    }
    return logs
  }
  if (!stats.isFile()) throw new OndeckError('invalid', `${given} is not a regular file. Save it to one first.`)
  const companions = path.endsWith('.jsonl') ? AGENTS.flatMap(({ logs }) => logs.companions?.(path) ?? []) : []
  return [path, ...companions.flatMap((folder) => filesUnder(folder)).filter(agentAt)]
}

/** The session that `AGENT:ID` names, where that is not a file's name. */
function sessionNamed(given: string, machine: Machine): LogFile[] | undefined {
  const [, name = '', id] = /^(\w+):(.+)$/.exec(given) ?? []
  const agent = existsSync(given) ? undefined : agentNamed(name)
  if (!agent) return undefined
  const logs = logsOfAgent(agent, machine).filter((log) => log.id.split(SUBAGENT_SEPARATOR)[0] === id)
  if (!logs.length) throw new OndeckError('not_found', `${agent.title} has no session ${id} on this machine.`)
  return logs
}

/**
 * The logs at these paths: a transcript brings its subagents' files and tool results, and a folder the logs under it.
 * `AGENT:ID` names one of an agent's sessions, wherever the agent keeps it.
 *
 * @param passedOver Receives the files under a folder whose names are not a log's.
 */
export function namedLogs(paths: string[], passedOver: string[] = []): LogFile[] {
  const machine = machineAt([process.cwd()])
  const sessions = paths.map((given) => sessionNamed(given, machine))
  const files = paths.filter((_, index) => !sessions[index]).flatMap((given) => pathsAt(given, passedOver))
  return [...logsIn(files, machine), ...sessions.flatMap((logs) => logs ?? [])]
}

/** Every session that an agent keeps on this machine. `folders` are searched for the logs that lie in a checkout. */
export function agentLogs(folders = [process.cwd()]): LogFile[] {
  const machine = machineAt(folders)
  return AGENTS.flatMap((agent) => {
    try {
      return logsOfAgent(agent, machine)
    } catch (error) {
      complain(`${agent.title}'s sessions cannot be read: ${messageOf(error)}`)
      return []
    }
  })
}

/** The folder that an agent's session ran in. */
export function workingFolderOf(file: LogFile): string | undefined {
  const known = file.folder?.()
  if (known || !TRANSCRIPT.test(file.path)) return known
  const content = openContent(file)
  try {
    for (const length of HEAD_BYTES) {
      const folder = /"cwd": ?("(?:[^"\\]|\\.){1,4096}")/.exec(decode(content.read(0, length)))?.[1]
      if (folder) return stringOf(parseJson(folder))
    }
    return undefined
  } finally {
    content.close()
  }
}
