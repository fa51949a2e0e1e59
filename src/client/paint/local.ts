/** The hand-off that stands in the working folder, and whether the store has seen it. */
import type { Brief } from '../../brief/types.ts'
import type { WrapUp } from '../../lists/wrap-up.ts'
import type { Client } from '../client.ts'
import { type CandidateFiles, findCandidates, fingerprintOf } from '../discovery/candidates.ts'
import { recall, remember } from '../memory.ts'

/** What the user asked for in place of the usual hand-off. */
export interface Wanted {
  /** A file to publish, in place of the project's own. */
  from?: string
  section?: string
}

export interface Painted {
  brief: Brief
  /** A hand-off was published on the way. */
  published: boolean
}

export interface Local extends Wanted {
  candidates: CandidateFiles
  fingerprint: string
  /** The project's own files differ from what was last published from here. */
  changed: boolean
  /** What the user should know of files that no hand-off will name. */
  notices: string[]
  /** Reads the files, once: standard input cannot be read again. Undefined where there is no hand-off. */
  read(): Promise<WrapUp | undefined>
}

/**
 * With the checkout's id in it, files that an earlier ondeck published are sent once more. That tells the store whose
 * list it is, so that another worktree's wrap-up does not replace it.
 */
const stampOf = (client: Client, fingerprint: string): string => `${client.checkout().id} ${fingerprint}`

/** Looks only at names and times, so that a first paint can afford it. */
export function findLocal(client: Client, wanted: Wanted = {}): Local {
  const checkout = client.checkout()
  const candidates = checkout.foreign ? { notes: [], others: [], refused: [] } : findCandidates(checkout)
  const fingerprint = fingerprintOf(candidates, checkout)
  const isKnown =
    wanted.section === undefined && recall(client).published?.[checkout.root] === stampOf(client, fingerprint)
  const onlyRefused = fingerprint === '' && candidates.refused.length > 0

  async function gather(): Promise<WrapUp | undefined> {
    const { gatherFile, gatherFound } = await import('./gather.ts')
    const wrapUp = await (wanted.from ? gatherFile(checkout, wanted.from) : gatherFound(checkout, candidates))
    return wrapUp && { ...wrapUp, section: wanted.section ?? wrapUp.section }
  }
  let gathering: Promise<WrapUp | undefined> | undefined

  return {
    ...wanted,
    candidates,
    fingerprint,
    changed: fingerprint !== '' && !isKnown,
    notices: onlyRefused ? [`Not read: ${candidates.refused.join(', ')}.`] : [],
    read() {
      gathering ??= gather()
      return gathering
    },
  }
}

/** From now on the folder's own files are not published again until they change. */
export function markPublished(client: Client, { fingerprint }: Local): void {
  const { root, foreign } = client.checkout()
  if (!foreign) remember(client, { published: { [root]: stampOf(client, fingerprint) } })
}

export const withNotices = (brief: Brief, notices: string[]): Brief =>
  notices.length > 0 ? { ...brief, notices: [...brief.notices, ...notices] } : brief
