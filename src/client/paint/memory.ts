import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import type { Brief } from '../../brief/types.ts'
import type { Invocation } from '../../cli/command.ts'
import { readCache, writeWhole } from '../../system/files.ts'

/** What this machine remembers about one project on one store. All of it can be lost without harm. */
export interface Memory {
  /** The version last seen, so that no older snapshot is shown after it. */
  version?: number
  /** By checkout, the fingerprint of the hand-off files that were published from it. */
  published?: Record<string, string>
  /** When a refresh was last started in the background. */
  refreshedAt?: number
  /** A server's last answer, for when it cannot be reached. */
  copy?: Brief
  skew?: number
}

export function projectFolder({ home, client, project }: Invocation): string {
  return join(home, 'clients', client.target.replace(/[^\w.-]+/g, '+'), `project+${project().replace('/', '+')}`)
}

export const recall = (invocation: Invocation): Memory =>
  readCache(join(projectFolder(invocation), 'memory.json')) ?? {}

export function remember(invocation: Invocation, changes: Memory): void {
  const before = recall(invocation)
  const after = JSON.stringify({ ...before, ...changes, published: { ...before.published, ...changes.published } })
  try {
    if (after !== JSON.stringify(before)) writeWhole(join(projectFolder(invocation), 'memory.json'), after)
  } catch {
    // A full or read-only disk must not keep a list off the screen.
  }
}

/**
 * Notes a brief that the store has just given, unless another process has meanwhile seen a newer one.
 * `floor` is the version that was asked for: an answer below that comes from a store that has started afresh.
 */
export function sawBrief(invocation: Invocation, brief: Brief, more?: Memory, floor = 0): Brief {
  const { send, skew } = invocation.client
  const newest = brief.version < floor || brief.version >= (recall(invocation).version ?? 0)
  const seen = newest && !brief.freshness.fallback && { version: brief.version, ...(send && { copy: brief, skew }) }
  remember(invocation, { ...seen, ...more })
  return brief
}

export const pendingFolder = (invocation: Invocation): string => join(projectFolder(invocation), 'pending')

/** The files of hand-offs that could not be published yet, the oldest first. */
export function pendingFiles(invocation: Invocation): string[] {
  const folder = pendingFolder(invocation)
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : []
  return names.sort().map((name) => join(folder, name))
}
