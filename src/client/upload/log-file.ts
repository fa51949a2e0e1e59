import { createHash } from 'node:crypto'
import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs'
import { hostname } from 'node:os'
import { basename } from 'node:path'
import * as zlib from 'node:zlib'
import { parseJson, textOf } from '../../agents/format.ts'
import { LIMITS } from '../../history/limits.ts'
import { SUBAGENT_SEPARATOR } from '../../history/types.ts'
import { redact } from '../../redaction/redact.ts'

/** A log on this machine, as it was when it was looked at. */
export interface LogFile {
  /** Absolute, with links resolved. */
  path: string
  id: string
  /** Tells this path on this machine from a copy elsewhere. */
  origin: string
  size: number
  modifiedAt: number
  createdAt: number
  /** Changes whenever the file does. */
  stamp: string
}

export interface Content {
  size: number
  /** Fewer bytes than asked for at the end of the file. */
  read(from: number, to: number): Uint8Array
  close(): void
}

const UUID = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}'
const AGENT_NAMED = new RegExp(String.raw`(${UUID})\.jsonl(?:\.zst)?$`)
const SUBAGENT = /^(.+)[\\/]subagents[\\/](?:.+[\\/])?([^\\/]+)\.jsonl$/
/** Where Claude Code keeps a tool's output that is too large for the transcript. */
export const TOOL_RESULT = new RegExp(String.raw`^(.+[\\/]${UUID})[\\/]tool-results[\\/](.+)\.\w+$`)
const MACHINE = hostname()

const originOf = (path: string): string => createHash('sha256').update(`${MACHINE}:${path}`).digest('hex').slice(0, 10)

const slug = (name: string): string =>
  redact(name)
    .replace(/[^\w.-]+/g, '-')
    .replace(/^\W+/, '')
    .slice(0, 60) || 'log'

/** An agent's own id where the file is named after it, since agents move their files. Any other log is known by its path. */
function idOf(path: string): string {
  const [, parent, agent] = SUBAGENT.exec(path) ?? []
  if (parent && agent) return idOf(`${parent}.jsonl`) + SUBAGENT_SEPARATOR + slug(agent)
  const [, session, result] = TOOL_RESULT.exec(path) ?? []
  if (session && result) return `${idOf(`${session}.jsonl`)}${SUBAGENT_SEPARATOR}result-${slug(result)}`
  return AGENT_NAMED.exec(path)?.[1] ?? `${slug(basename(path).replace(/\.\w+$/, ''))}-${originOf(path)}`
}

export function logFileAt(path: string): LogFile {
  const stats = statSync(path)
  return {
    path,
    id: idOf(path),
    origin: originOf(path),
    size: stats.size,
    modifiedAt: stats.mtimeMs,
    createdAt: Math.max(0, Math.floor(Math.min(stats.birthtimeMs || stats.mtimeMs, stats.mtimeMs))),
    stamp: `${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`,
  }
}

const inMemory = (bytes: Uint8Array): Content => ({
  size: bytes.length,
  read: (from, to) => bytes.subarray(from, to),
  close() {},
})

/** Left as JSON, an escaped line end would join the word behind it, which a search then misses. */
function resultText(path: string): Content {
  const json = readFileSync(path, 'utf8')
  return inMemory(Buffer.from(textOf(parseJson(json) ?? json)))
}

/** A compressed file cannot be read from the middle, so it is unpacked whole. */
function unpacked(path: string): Content {
  const unpack = path.endsWith('.gz') ? zlib.gunzipSync : zlib.zstdDecompressSync
  if (!unpack) throw new Error('Reading .zst needs Node 22.15 or newer. Or unpack the file with `zstd -d`.')
  return inMemory(unpack(readFileSync(path), { maxOutputLength: LIMITS.recordBytes }))
}

/** What the file has gained since it was looked at is left for the next upload. */
export function openContent({ path, size }: LogFile): Content {
  if (/\.(?:gz|zst)$/.test(path)) return unpacked(path)
  if (path.endsWith('.json') && TOOL_RESULT.test(path) && size <= LIMITS.recordBytes) return resultText(path)
  const descriptor = openSync(path, 'r')
  return {
    size,
    read(from, to) {
      const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(to, size) - from))
      return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, from))
    },
    close: () => closeSync(descriptor),
  }
}
