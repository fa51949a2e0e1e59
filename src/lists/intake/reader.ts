/** Turns what users send into what the store keeps. It loads the Markdown parser, so light code imports it lazily. */
import { ADDED_GROUP, type StoredItem } from '../../brief/stored.ts'
import { OndeckError } from '../../errors.ts'
import { enforce } from '../../handoff/limits.ts'
import { readHandoff, readItem } from '../../handoff/read.ts'
import { type Correction, type ParsedHandoff, type Source, sourceName } from '../../handoff/types.ts'
import { redact } from '../../redaction/redact.ts'
import { doubtAbout, referenceOptionsOf, type Settings } from '../settings.ts'

/** How a project's text is read. */
export interface ReadSettings {
  project: string
  settings: Settings
  apiUrl: string | undefined
  corrections?: Correction[]
  /** The heading that the sender named. */
  section?: string
  /** Sources that the sender did not merge, each with why. */
  skipped?: string[]
}

export { findSection } from '../../handoff/explain.ts'
export { redact }

/** Text that is far too long is refused before the time is spent on redacting it. */
export function redactSources(sources: Source[]): Source[] {
  const characters = sources.reduce((sum, { markdown }) => sum + markdown.length, 0)
  enforce('bytes', characters)
  return sources.map(({ source, markdown }) => ({ source, markdown: redact(markdown) }))
}

/** A correction that was made long ago may be why a list is empty. */
function droppedText(corrections: Correction[] = []): string | undefined {
  const dropped = corrections.filter(({ on }) => !on).map(({ section }) => JSON.stringify(section))
  if (dropped.length === 0) return undefined
  return `This project keeps ${dropped.slice(-5).join(', ')} off the list; \`ondeck section take HEADING\` undoes that.`
}

export function readSources(sources: Source[], readSettings: ReadSettings): ParsedHandoff {
  const { project, settings, apiUrl, corrections, section, skipped } = readSettings
  const parsed = readHandoff(sources, { ...referenceOptionsOf(project, settings, apiUrl), section, corrections })
  const hasBareNumbers = parsed.items.some(({ refs }) => refs.some((ref) => ref.startsWith('#')))
  const doubt = hasBareNumbers && doubtAbout(project, settings, apiUrl)
  const more = [
    section && `Only the list under ${JSON.stringify(section)} is shown.`,
    parsed.items.length === 0 && droppedText(corrections),
    skipped?.length && `Also found, and not used: ${skipped.join(', ')}.`,
    doubt && `Bare numbers are not checked: ${doubt}. "project" in .ondeck.json names their repository.`,
  ]
  return { ...parsed, notices: [...parsed.notices, ...more.filter((notice) => typeof notice === 'string')] }
}

/** Like `readSources`, for a new hand-off, which must have a list. */
export function readNewSources(sources: Source[], readSettings: ReadSettings): ParsedHandoff {
  const parsed = readSources(sources, readSettings)
  if (parsed.items.length || parsed.hasList || readSettings.section) return parsed
  const advice =
    droppedText(readSettings.corrections) ??
    'Put the open work under "## Next steps", or name its heading with `ondeck section take HEADING`.'
  throw new OndeckError('invalid', `${sourceName(sources)} has no list. ${advice}`)
}

/** A bullet or a box in front of an added item. Left there, `[x]` would finish the item once a draft wrote it. */
const LIST_MARKERS = /^(?:[-*+]\s+|\[[ xX]\]\s+)+/

/** An item that a revision adds, or that a session's to-do list held. `text` has been redacted. */
export function readAdded(id: string, given: string, { project, settings, apiUrl }: ReadSettings): StoredItem {
  const text = given.replace(LIST_MARKERS, '')
  const shape = { group: ADDED_GROUP, number: null, checked: null, done: false, prose: false }
  return { id, key: id, text, ...shape, ...readItem(text, referenceOptionsOf(project, settings, apiUrl)) }
}
