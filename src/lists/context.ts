import { toOndeckError } from '../errors.ts'
import type { Deltas } from '../github/types.ts'
import type { PublisherOptions } from '../storage/publisher.ts'
import type { ReadSettings } from './intake/reader.ts'
import type { Project } from './tables/projects.ts'

export interface StoreOptions extends PublisherOptions {
  github: {
    fetch: typeof fetch
    apiUrl?: string
    token(): Promise<string | undefined>
    /** Outside requests that one invocation may make. */
    maxRequests?: number
  }
  /** Sweep as soon as a hand-off arrives. The embedded CLI does not: it leaves that to a detached process. */
  sweepOnHandoff: boolean
}

/** What the store's code works with: its database, KV, the clock and GitHub. */
export interface Context extends StoreOptions {
  deltas: Deltas
}

export const readSettingsOf = ({ github }: Context, { project, settings }: Project): ReadSettings => ({
  project,
  settings,
  apiUrl: github.apiUrl,
})

/** Does a write that a read can do without, as on a full or read-only disk. */
export async function ifWritable(write: () => unknown): Promise<void> {
  try {
    await write()
  } catch (error) {
    if (toOndeckError(error).code === 'internal') throw error
  }
}
