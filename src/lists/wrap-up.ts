/** A hand-off on its way to the store. */
import { asOf } from '../brief/freshness.ts'
import { reconcile } from '../brief/reconcile.ts'
import type { Brief } from '../brief/types.ts'
import { type ParsedHandoff, type Source, sourceName } from '../handoff/types.ts'
import { digest } from '../text/digest.ts'
import { iso } from '../text/phrases.ts'
import type { Settings } from './settings.ts'

export interface WrapUp extends Source {
  project: string
  branch?: string
  /** An opaque id of the checkout that sends it. */
  checkout?: string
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

export type Reader = typeof import('./intake/reader.ts')

/** The Markdown parser and the redaction rules are loaded only through this, to keep them off the first paint's path. */
export const loadReader = (): Promise<Reader> => import('./intake/reader.ts')

export const sourcesOf = ({ source, markdown, merged = [] }: WrapUp): Source[] => [{ source, markdown }, ...merged]

/** A text without the differences that an editor or Git may make: its line ends, and space around it. */
export const comparable = (markdown: string): string => markdown.replaceAll('\r\n', '\n').trim()

/** Equal for the same text, whatever its files' names and line ends. */
export function contentOf(project: string, section: string | undefined, sources: Source[]): string {
  const texts = sources.map(({ markdown }) => comparable(markdown))
  return digest(JSON.stringify([project, section, texts]))
}

export const restCountsOf = ({ rest }: ParsedHandoff): Brief['rest'] => ({
  parts: rest.length,
  may_hold_work: rest.filter(({ mayHoldWork }) => mayHoldWork).length,
})

/** Parses a wrap-up without a store, and so without the project's corrections. */
export async function readWrapUp(
  wrapUp: WrapUp,
  settings: Settings,
  apiUrl: string | undefined,
): Promise<ParsedHandoff> {
  const { project, section, skipped } = wrapUp
  return (await loadReader()).readNewSources(sourcesOf(wrapUp), { project, settings, apiUrl, section, skipped })
}

/** The brief of a hand-off that no store has seen, without GitHub and revisions. */
export async function unreconciled(wrapUp: WrapUp, apiUrl: string | undefined, now: number): Promise<Brief> {
  const parsed = await readWrapUp(wrapUp, wrapUp.settings ?? {}, apiUrl)
  const { project, branch, checkout, at = iso(now) } = wrapUp
  const source = sourceName(sourcesOf(wrapUp))
  const handoff = { ...parsed, id: 'unpublished', source, at, branch, checkout, restCounts: restCountsOf(parsed) }
  return asOf(reconcile({ project, handoff }), now)
}
