/** Keeping a hand-off that has been read, and deciding whether it becomes a list. */
import { isOpen } from '../../brief/state.ts'
import { addedBy, numbered, type StoredItem } from '../../brief/stored.ts'
import { sourceName } from '../../handoff/types.ts'
import { READER_VERSION } from '../../handoff/version.ts'
import { RULES_VERSION } from '../../redaction/version.ts'
import { digest } from '../../text/digest.ts'
import { DAY, iso } from '../../text/phrases.ts'
import { briefOf, currentLists } from '../compose.ts'
import { type Context, readSettingsOf } from '../context.ts'
import { requireReadableItems } from '../limits.ts'
import { carry } from '../tables/carried.ts'
import {
  allRevisionsOf,
  currentHandoffs,
  findHandoff,
  type HandoffRow,
  handoffsWithText,
  itemsOf,
  loadList,
  writeHandoffRow,
} from '../tables/handoffs.ts'
import { activate, type Project, updateProject } from '../tables/projects.ts'
import { readText, writeTexts } from '../tables/texts.ts'
import { contentOf, type Reader, restCountsOf, sourcesOf, type WrapUp } from '../wrap-up.ts'
import { isReadAsNoWork, withAddedWork } from './added-work.ts'
import { type Arrival, carryOver, differInTicks } from './carry-over.ts'
import { reread } from './reread.ts'
import { displaces, hasPlace, listsContinuedBy, timeOf } from './succession.ts'

/** Another checkout's list with nothing open stops being current, and so swept, at this age. */
const FINISHED_LIST_MS = 14 * DAY

function isLongFinished(context: Context, project: Project, row: HandoffRow): boolean {
  if (row.at > iso(context.now() - FINISHED_LIST_MS)) return false
  return !briefOf(context, project, loadList(context.sql, project, row, context.now())).items.some(isOpen)
}

type NewHandoff = Omit<Arrival, 'current' | 'continued'>

/** Stores a new hand-off, and gives whether it became a list. */
function storeHandoff(context: Context, project: Project, handoff: NewHandoff): boolean {
  const { sql } = context
  const { row, sources, items } = handoff
  const current = currentHandoffs(sql, project)
  const continued = listsContinuedBy(current, row)
  const becomesList = displaces(row.at, continued)
  const carried = becomesList ? carryOver(context, project, { ...handoff, current, continued }) : undefined

  const { replaces = [], inherited = [], leftOut = [], previousRefs = [], notices = [] } = carried ?? {}
  writeTexts(sql, row.id, { sources, items, inherited, left_out: leftOut, previous_refs: previousRefs })
  writeHandoffRow(sql, {
    ...row,
    reader: READER_VERSION,
    redaction: RULES_VERSION,
    replaces,
    notices: [...row.notices, ...notices],
    hasItems: items.length > 0,
  })
  carry(sql, row.project, items, row.at)
  if (!becomesList) return false

  const staying = current.filter((list) => !replaces.includes(list.id) && !isLongFinished(context, project, list))
  updateProject(sql, row.project, { lists: [row.id, ...staying.map(({ id }) => id)] })
  return true
}

/** Whether known text takes back a tick that was made in the same file. Ignoring that would show open work as done. */
function unticks({ sql }: Context, own: HandoffRow | undefined, { row, sources, items }: NewHandoff): boolean {
  if (!own || own.source !== row.source || own.checkout !== row.checkout || own.branch !== row.branch) return false
  if (own.content === row.content || !differInTicks(readText(sql, own.id, 'sources'), sources)) return false
  const ticked = new Set(itemsOf(sql, own.id).flatMap(({ id, done }) => (done ? id : [])))
  return items.some(({ id, done }) => !done && ticked.has(id))
}

/** Text that is a list already may arrive with news: an earlier time, another file name, its place, or new settings. */
function updateKnown(
  context: Context,
  reader: Reader,
  project: Project,
  known: HandoffRow,
  row: HandoffRow,
  wrapUp: WrapUp,
): void {
  const { sql } = context
  const { branch, checkout } = hasPlace(known) ? known : row
  const at = iso(Math.min(Date.parse(row.at), Date.parse(known.at)))
  const updated = { ...known, source: row.source, skipped: row.skipped, at, branch, checkout }
  if (at < known.at) carry(sql, known.project, itemsOf(sql, known.id), at)
  writeHandoffRow(sql, updated)

  const settings = wrapUp.settings ?? project.settings
  if (JSON.stringify([settings, row.skipped]) === JSON.stringify([project.settings, known.skipped])) return
  updateProject(sql, known.project, { settings })
  reread(context, reader, { ...project, settings }, updated)
}

/** The items of the current lists that someone added, to them or to an earlier one. */
const addedItemsOf = (context: Context, project: Project): StoredItem[] =>
  currentLists(context, project).flatMap((list) => [
    ...list.handoff.items.filter(({ wasAdded }) => wasAdded),
    ...addedBy(allRevisionsOf(list)),
  ])

/** Keeps a wrap-up, in a transaction, and gives the id of its hand-off. Text that is already known keeps its own. */
export function saveWrapUp(context: Context, reader: Reader, wrapUp: WrapUp): string {
  const { sql, now } = context
  const { project: name, branch, checkout, section, skipped } = wrapUp
  const project = activate(sql, name, now())
  const { corrections } = project
  const settings = wrapUp.settings ?? project.settings
  const sources = reader.redactSources(sourcesOf(wrapUp))
  const readSettings = { ...readSettingsOf(context, project), settings, corrections, section, skipped }
  const parsed = reader.readNewSources(sources, readSettings)
  const added = parsed.items.some(isReadAsNoWork) ? addedItemsOf(context, project) : []
  const items = numbered(withAddedWork(parsed.items, added))
  requireReadableItems(items)

  const content = contentOf(name, section, sources)
  const at = timeOf(wrapUp, now())
  const row: HandoffRow = {
    project: name,
    source: sourceName(sources),
    at,
    content,
    branch,
    checkout,
    section,
    skipped,
    corrections,
    id: digest(content + at, 16),
    notices: parsed.notices,
    restCounts: restCountsOf(parsed),
  }

  const handoff = { row, sources, items, fromFile: wrapUp.inferred === true }
  const continued = listsContinuedBy(currentHandoffs(sql, project), row)
  // Known text is a new hand-off only where the user says so, or where it takes back a tick.
  const sameText = handoffsWithText(sql, name, content)
  const known = sameText.find(({ id }) => continued.some((list) => list.id === id)) ?? sameText[0]
  const statedLater = wrapUp.at !== undefined && !wrapUp.inferred && at > (known?.at ?? '')
  if (known && !statedLater && !unticks(context, continued[0], handoff)) {
    if (continued.some(({ id }) => id === known.id)) updateKnown(context, reader, project, known, row, wrapUp)
    return known.id
  }
  if (findHandoff(sql, name, row.id)) return row.id

  if (storeHandoff(context, project, handoff)) updateProject(sql, name, { settings })
  return row.id
}

const STAND_IN_SOURCES = { todos: "the last session's to-dos", added: 'added items' }

/** Makes a list for a project that has no hand-off: a session's open to-dos, or an empty one to add items to. */
export function saveStandIn(
  context: Context,
  reader: Reader,
  name: string,
  standIn: 'todos' | 'added',
  todos: string[] = [],
): void {
  const { sql, now } = context
  const project = activate(sql, name, now())
  const source = STAND_IN_SOURCES[standIn]
  const texts = [...new Set(todos.map(reader.redact))]
  const readSettings = readSettingsOf(context, project)
  const items = numbered(
    texts.map((text) => ({ ...reader.readAdded(digest(text, 12), text, readSettings), group: 'To-dos' })),
  )
  const sources = [{ source, markdown: texts.join('\n') }]
  const content = contentOf(name, standIn, sources)
  const at = iso(now())
  const row: HandoffRow = { id: digest(content + at, 16), project: name, source, at, content, standIn, notices: [] }
  storeHandoff(context, project, { row, sources, items, fromFile: false })
}
