/** What this machine remembers about a project. All of it but the outbox can be lost without harm. */
import { join } from 'node:path'
import type { Brief } from '../brief/types.ts'
import { filesIn, readCache, removeFile, writeWhole } from '../system/files.ts'
import type { Client } from './client.ts'

/** The list whose numbers were last shown. One that was never published has its items' ids by number instead. */
export type Shown = { handoff: string } | { ids: Record<number, string> }

export interface CheckoutMemory {
  root?: string
  shown?: Shown
  /** The name that its `.ondeck.json` gives was once found free to use. */
  nameChecked?: true
  /** When HEAD had last moved, at the time that its commits were last counted. */
  headMovedAt?: number
  /** When a session's start last uploaded the earlier sessions. */
  uploadedAt?: number
}

export interface Memory {
  /** The version last seen, so that no older snapshot is shown after it. */
  version?: number
  /** By a checkout's root, its id and the fingerprint of the hand-off files that were published from it. */
  published?: Record<string, string>
  /** By a checkout's id. */
  checkouts?: Record<string, CheckoutMemory>
  /** When a sweep was last started in the background. */
  refreshedAt?: number
}

/** Agents make worktrees by the hundred, and a first paint reads what is remembered of them. */
const MOST_CHECKOUTS = 100

/** `url` is the server's; the embedded store has none. */
export function projectFolder(home: string, url: string | undefined, project: string): string {
  const store = url?.replace(/[^\w.-]+/g, '+') ?? 'embedded'
  return join(home, 'clients', store, `project+${project.replaceAll('/', '+')}`)
}

export const folderOf = ({ home, backend, checkout }: Client): string =>
  projectFolder(home, backend.url, checkout().project)

/** An agent's id for a session, made safe to name a file. */
export const sessionFileName = (session: string): string => session.replace(/[^\w-]/g, '_').slice(0, 100)

/** Writes a value that can be worked out again, if it has changed. */
export function writeCache(path: string, value: unknown): void {
  const text = JSON.stringify(value)
  try {
    if (text !== JSON.stringify(readCache(path))) writeWhole(path, text)
  } catch {
    // A full or read-only disk must not keep a list off the screen.
  }
}

const memoryFile = (client: Client): string => join(folderOf(client), 'memory.json')

export const recall = (client: Client): Memory => readCache(memoryFile(client)) ?? {}

const newestOf = <Value>(entries: Record<string, Value>): Record<string, Value> =>
  Object.fromEntries(Object.entries(entries).slice(-MOST_CHECKOUTS))

export function remember(client: Client, changes: Memory): void {
  const before = recall(client)
  const { version, refreshedAt } = { ...before, ...changes }
  const published = newestOf({ ...before.published, ...changes.published })
  const checkouts = newestOf({ ...before.checkouts, ...changes.checkouts })
  writeCache(memoryFile(client), { version, refreshedAt, published, checkouts })
}

export const recallCheckout = (client: Client): CheckoutMemory | undefined =>
  recall(client).checkouts?.[client.checkout().id]

export function rememberCheckout(client: Client, changes: CheckoutMemory): void {
  const { id, root } = client.checkout()
  const before = recallCheckout(client)
  const after = { ...before, root, ...changes }
  if (JSON.stringify(after) !== JSON.stringify(before)) remember(client, { checkouts: { [id]: after } })
}

/** What a hand-off that no store has seen has for an id. */
export const UNPUBLISHED = 'unpublished'

/** Notes the list that the user or an agent has just been shown, so that `ondeck done 3` means the 3 that they saw. */
export function noteShown(client: Client, { freshness: { handoff }, items, notices }: Brief): void {
  if (notices.length > 0) clearRefusals(client, notices)
  if (!handoff) return
  const ids = (): Record<number, string> =>
    Object.fromEntries(items.flatMap(({ position, id }) => (position ? [[position, id]] : [])))
  rememberCheckout(client, { shown: handoff.id === UNPUBLISHED ? { ids: ids() } : { handoff: handoff.id } })
}

export const outboxFolder = (client: Client): string => join(folderOf(client), 'pending')

/** The files of hand-offs and edits that wait to be sent, the oldest first. */
export function outboxFiles(client: Client): string[] {
  const files = filesIn(outboxFolder(client))
  return files.filter((file) => file.endsWith('.json')).sort()
}

/**
 * Stands in the outbox for a hand-off or an edit that the store refused, until a list with its notice has been shown.
 * Many commands send the outbox, and not all of them print.
 */
export interface Refusal {
  notice: string
}

export const refusalAt = (file: string): string | undefined => readCache<Partial<Refusal>>(file)?.notice

function clearRefusals(client: Client, shown: string[]): void {
  for (const file of outboxFiles(client)) {
    const notice = refusalAt(file)
    if (notice && shown.includes(notice)) removeFile(file)
  }
}
