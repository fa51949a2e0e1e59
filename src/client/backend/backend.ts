import type * as z from 'zod/mini'
import type { EngineName, Operation } from '../../api/operation.ts'
import type { Brief } from '../../brief/types.ts'
import type { BriefQuery } from '../../lists/snapshot.ts'

/** A time by `process.uptime()`, in milliseconds, after which a server is no longer waited for. */
export type Deadline = number

export const deadlineIn = (ms: number): Deadline => process.uptime() * 1000 + ms

export interface ListQuery extends BriefQuery {
  project: string
  /** Do not answer from a copy that can lag behind the store. */
  latest?: boolean
}

/**
 * Where this machine's lists and history are kept: in the embedded store, or on a server.
 * Neither loads any code until it is first called. A server that cannot be reached throws `unavailable`.
 */
export interface Backend {
  /** The server's address, for messages and links. The embedded store has none. */
  url?: string
  /** Whether it sweeps GitHub and expires history by itself. Otherwise `follow-up.ts` sees to that. */
  hasCron: boolean
  call<Input extends z.ZodMiniObject, Output>(
    operation: Operation<never, Input, Output>,
    input: z.input<Input>,
    deadline?: Deadline,
  ): Promise<Output>
  /** A brief by the shortest way, with no schema library to load. */
  brief(query: ListQuery, deadline?: Deadline): Promise<Brief>
  /** The brief that is at hand when the store does not answer. */
  lastBrief(query: ListQuery): Brief | undefined
  /** Keeps a checkout's brief for `lastBrief`. */
  keepBrief(brief: Brief, checkout: string | undefined): void
  /** Gets an engine ready for its first call. With `apart`, it then works while this thread does. */
  prepare(engine: EngineName, apart?: boolean): Promise<void>
  /** The time by the store's clock. */
  now(): number
  close(): Promise<void>
}
