import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { parseJson, stringOf } from '../../agents/format.ts'
import { OndeckError } from '../../errors.ts'
import { decode } from '../../text/utf8.ts'
import { findCheckout } from '../checkout.ts'
import { type LogFile, logFileAt, openContent, TOOL_RESULT } from './log-file.ts'

const ANY_LOG = /\.(?:jsonl|cast|log|txt|out|typescript)(?:\.gz|\.zst)?$|[\\/](?:typescript|session-[^\\/]*\.json)$/
const TRANSCRIPT = /\.jsonl(?:\.zst)?$/
const GEMINI_CHAT = /^(.*[\\/]([^\\/]+))[\\/]chats[\\/].*\.jsonl?$/
/** The first record can be a pasted image, with the working folder behind it. */
const HEAD_BYTES = [16 * 1024, 4 * 1024 * 1024]

const TEXT = /\.(?:txt|jsonl?|md|log|csv|html|xml)$/
/** As in a transcript, what ondeck's own tools gave is left out: a search would find its earlier answers. */
const OWN_RESULT = /[\\/]mcp[-_]+ondeck[-_][^\\/]*$/

/** @param pattern Picks among the files that are not a tool's result. Of those, the text ones are taken. */
function pathsUnder(folder: string, pattern: RegExp): string[] {
  if (!existsSync(folder)) return []
  return readdirSync(realpathSync(folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => (TOOL_RESULT.test(path) ? TEXT.test(path) && !OWN_RESULT.test(path) : pattern.test(path)))
    .sort()
}

/** An agent may clear out a file between the listing and the look at it. */
const lookAt = (paths: string[]): LogFile[] => [...new Set(paths)].filter(existsSync).map(logFileAt)

function pathsAt(given: string): string[] {
  const stats = statSync(given, { throwIfNoEntry: false })
  if (!stats) throw new OndeckError('not_found', `There is no file ${given}.`)
  if (stats.isDirectory()) return pathsUnder(given, ANY_LOG)
  if (!stats.isFile()) throw new OndeckError('invalid', `${given} is not a regular file. Save it to one first.`)
  const path = realpathSync(given)
  if (!path.endsWith('.jsonl')) return [path]
  const beside = ['subagents', 'tool-results'].map((name) => join(path.slice(0, -'.jsonl'.length), name))
  return [path, ...beside.flatMap((folder) => pathsUnder(folder, TRANSCRIPT))]
}

/** The logs at these paths: a transcript brings its subagents' files and tool results, and a folder the logs under it. */
export const namedLogs = (paths: string[]): LogFile[] => lookAt(paths.flatMap(pathsAt))

/** Every session that Claude Code, Codex and Gemini CLI keep on this machine. */
export function agentLogs(): LogFile[] {
  const { CLAUDE_CONFIG_DIR, CODEX_HOME, GEMINI_CLI_HOME } = process.env
  const codex = CODEX_HOME || join(homedir(), '.codex')
  return lookAt([
    ...pathsUnder(join(CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'projects'), TRANSCRIPT),
    ...pathsUnder(join(codex, 'sessions'), TRANSCRIPT),
    ...pathsUnder(join(codex, 'archived_sessions'), TRANSCRIPT),
    ...pathsUnder(join(GEMINI_CLI_HOME || homedir(), '.gemini', 'tmp'), GEMINI_CHAT),
  ])
}

/** Gemini CLI names a project's folder by a hash of its path, or leaves the path in a file there. */
function geminiFolder(store: string, name: string): string | undefined {
  const pointer = join(store, '.project_root')
  if (existsSync(pointer)) return readFileSync(pointer, 'utf8').trim()
  const { root, mainRoot } = findCheckout(process.cwd())
  return [process.cwd(), root, mainRoot].find((folder) => createHash('sha256').update(folder).digest('hex') === name)
}

/** The folder that an agent's session ran in. */
export function workingFolderOf(file: LogFile): string | undefined {
  const session = TOOL_RESULT.exec(file.path)?.[1]
  if (session) return lookAt([`${session}.jsonl`]).map(workingFolderOf)[0]
  const [, store, name] = GEMINI_CHAT.exec(file.path) ?? []
  if (store && name) return geminiFolder(store, name)
  if (!TRANSCRIPT.test(file.path)) return undefined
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
