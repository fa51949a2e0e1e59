import { asOf } from '../brief/freshness.ts'
import { reconcile } from '../brief/reconcile.ts'
import type { Brief } from '../brief/types.ts'
import type { ParsedHandoff, Source } from '../handoff/types.ts'
import { iso } from '../text/phrases.ts'
import { repositoryOf, type Settings } from './settings.ts'

/** A hand-off on its way to the store. */
export interface WrapUp extends Source {
  project: string
  /** When it was written; now, if absent. */
  at?: string
  /** The sender's time, where `at` comes from the same clock. */
  clock?: string
  section?: string
  /** Later sources, which add only the items that the earlier ones lack. */
  merged?: Source[]
  /** The names of sources that were too old to merge. */
  skipped?: string[]
  /** Absent to keep the project's settings as they are. */
  settings?: Settings
}

export const sourcesOf = ({ source, markdown, merged = [] }: WrapUp): Source[] => [{ source, markdown }, ...merged]

export const sourceName = (wrapUp: WrapUp): string =>
  sourcesOf(wrapUp)
    .map(({ source }) => source)
    .join(' + ')

/** Where people read the GitHub whose API is at `apiUrl`. */
export const webUrlOf = (apiUrl: string | undefined): string | undefined =>
  apiUrl && /\/api\/v3\/?$|\/\/api\./.test(apiUrl) ? new URL(apiUrl).origin.replace('//api.', '//') : undefined

/** Parses a wrap-up. The Markdown parser is loaded only here, to keep it off the first paint's path. */
export async function readWrapUp(
  wrapUp: WrapUp,
  settings: Settings,
  apiUrl: string | undefined,
): Promise<ParsedHandoff> {
  const { readHandoff } = await import('../handoff/read.ts')
  const { items, notices } = readHandoff(sourcesOf(wrapUp), {
    repository: repositoryOf(wrapUp.project, settings),
    aliases: settings.aliases,
    section: wrapUp.section,
    webUrl: webUrlOf(apiUrl),
  })
  const skipped = wrapUp.skipped?.length ? [`Not merged, as more than a day older: ${wrapUp.skipped.join(', ')}.`] : []
  return { items, notices: [...notices, ...skipped] }
}

/** The brief of a hand-off that no store has seen: Tier 0 alone. */
export async function unreconciled(wrapUp: WrapUp, apiUrl: string | undefined, now: number): Promise<Brief> {
  const parsed = await readWrapUp(wrapUp, wrapUp.settings ?? {}, apiUrl)
  const handoff = { ...parsed, id: 'unpublished', source: sourceName(wrapUp), at: wrapUp.at ?? iso(now) }
  return asOf(reconcile({ project: wrapUp.project, handoff }), now)
}
