import { createHash } from 'node:crypto'
import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs'
import { hostname } from 'node:os'
import { basename } from 'node:path'
import * as zlib from 'node:zlib'
import { UUID } from '../../agents/format.ts'
import { LIMITS } from '../../history/limits.ts'
import { redact } from '../../redaction/redact.ts'

/** A log on this machine, as it was when it was looked at. */
export interface LogFile {
  /** Absolute, with links resolved. Several logs can lie in one file. */
  path: string
  id: string
  /** Tells this path on this machine from a copy elsewhere. */
  origin: string
  size: number
  modifiedAt: number
  createdAt: number
  /** Changes whenever the log does. */
  stamp: string
  /** The whole log, where that is not the file's own bytes. */
  content?(): Uint8Array
  /** The folder that its session ran in, where the log's own text does not say. */
  folder?(): string | undefined
}

export interface Content {
  size: number
  /** Fewer bytes than asked for at the end of the file. They last until the next read of any file. */
  read(from: number, to: number): Uint8Array
  close(): void
}

const AGENT_NAMED = new RegExp(String.raw`(${UUID})\.jsonl(?:\.zst)?$`)
const MACHINE = hostname()
/** Serves every read of the usual size. A buffer for each would wait for the garbage collector, and raise the peak. */
const SHARED_BUFFER = Buffer.allocUnsafe(1024 * 1024)

const originOf = (path: string): string => createHash('sha256').update(`${MACHINE}:${path}`).digest('hex').slice(0, 10)

/** A name as a part of an id. */
export const slug = (name: string): string =>
  redact(name)
    .replace(/[^\w.-]+/g, '-')
    .replace(/^\W+/, '')
    .slice(0, 60) || 'log'

/** An agent's own id where the file is named after it, since agents move their files. Any other log is known by its path. */
export const idOf = (path: string): string =>
  AGENT_NAMED.exec(path)?.[1] ?? `${slug(basename(path).replace(/\.\w+$/, ''))}-${originOf(path)}`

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

/** A compressed file cannot be read from the middle, so it is unpacked whole. */
function unpacked(path: string): Content {
  const unpack = /\.gz$/i.test(path) ? zlib.gunzipSync : zlib.zstdDecompressSync
  if (!unpack) throw new Error('Reading .zst needs Node 22.15 or newer. Or unpack the file with `zstd -d`.')
  return inMemory(unpack(readFileSync(path), { maxOutputLength: LIMITS.recordBytes }))
}

/** What the file has gained since it was looked at is left for the next upload. */
export function openContent({ path, size, content }: LogFile): Content {
  if (content) return inMemory(content())
  if (/\.(?:gz|zst)$/i.test(path)) return unpacked(path)
  const descriptor = openSync(path, 'r')
  return {
    size,
    read(from, to) {
      const length = Math.max(0, Math.min(to, size) - from)
      const bytes = length > SHARED_BUFFER.length ? Buffer.allocUnsafe(length) : SHARED_BUFFER
      return bytes.subarray(0, readSync(descriptor, bytes, 0, length, from))
    },
    close: () => closeSync(descriptor),
  }
}
