import { asOf } from '../brief/freshness.ts'
import { reconcile } from '../brief/reconcile.ts'
import type { Brief } from '../brief/types.ts'
import { OndeckError } from '../errors.ts'
import type { ParsedHandoff, ReadOptions, Source } from '../handoff/types.ts'
import { iso } from '../text/phrases.ts'
import { doubtAbout, repositoryOf, type Settings, webUrlOf } from './settings.ts'

/** A hand-off on its way to the store. */
export interface WrapUp extends Source {
  project: string
  /** When it was written; now, if absent. */
  at?: string
  /** The sender's time, where `at` comes from the same clock. */
  clock?: string
  /** `at` is a file's or a commit's time, and not one that the user stated. */
  inferred?: boolean
  section?: string
  /** Later sources, which add only the items that the earlier ones lack. */
  merged?: Source[]
  /** Sources that were not merged, each with why. */
  skipped?: string[]
  /** Absent to keep the project's settings as they are. */
  settings?: Settings
}

export const sourcesOf = ({ source, markdown, merged = [] }: WrapUp): Source[] => [{ source, markdown }, ...merged]

export const sourceName = (wrapUp: WrapUp): string =>
  sourcesOf(wrapUp)
    .map(({ source }) => source)
    .join(' + ')

export const readOptions = (project: string, settings: Settings, apiUrl: string | undefined): ReadOptions => ({
  repository: repositoryOf(project, settings, apiUrl),
  aliases: settings.aliases,
  webUrl: webUrlOf(apiUrl),
})

/** Parses a wrap-up. The Markdown parser is loaded only here, to keep it off the first paint's path. */
export async function readWrapUp(
  wrapUp: WrapUp,
  settings: Settings,
  apiUrl: string | undefined,
): Promise<ParsedHandoff> {
  const { hasList, readHandoff } = await import('../handoff/read.ts')
  const { project, section, skipped } = wrapUp
  const { items, notices } = readHandoff(sourcesOf(wrapUp), { ...readOptions(project, settings, apiUrl), section })
  if (!items.length && !section && !sourcesOf(wrapUp).some(hasList)) {
    throw new OndeckError(
      'invalid',
      `${sourceName(wrapUp)} has no list. Put the open work under "## Next steps", or name its heading with --section.`,
    )
  }
  const doubt =
    items.some(({ refs }) => refs.some((ref) => ref.startsWith('#'))) && doubtAbout(project, settings, apiUrl)
  const more = [
    section && `Only the list under ${JSON.stringify(section)} is shown.`,
    skipped?.length && `Not merged: ${skipped.join(', ')}.`,
    doubt && `Bare numbers are not checked: ${doubt}. "project" in .ondeck.json names their repository.`,
  ]
  return { items, notices: [...notices, ...more.filter((notice) => typeof notice === 'string')] }
}

/** The brief of a hand-off that no store has seen: Tier 0 alone. */
export async function unreconciled(wrapUp: WrapUp, apiUrl: string | undefined, now: number): Promise<Brief> {
  const parsed = await readWrapUp(wrapUp, wrapUp.settings ?? {}, apiUrl)
  const handoff = { ...parsed, id: 'unpublished', source: sourceName(wrapUp), at: wrapUp.at ?? iso(now) }
  return asOf(reconcile({ project: wrapUp.project, handoff }), now)
}
