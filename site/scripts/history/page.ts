/** The history page: the hits of a search, or else the newest sessions. */
import { LIMITS } from '../../../src/history/limits.ts'
import type { SearchResult } from '../../../src/history/search/types.ts'
import type { FilterChoices, ListedSession } from '../../../src/history/types.ts'
import { count } from '../../../src/text/phrases.ts'
import { byId, setChildren, setText } from '../dom.ts'
import { whileVisible } from '../polling.ts'
import { connectFilters, currentRequest, hasFilters, showChoices, unfilteredRequest } from './filters.ts'
import { currentPlace, keepForReturn, keepingPlace, returnTo, type ScrollPlace } from './place.ts'
import { createRunner, type QueryFields, queryString, readHistory } from './requests.ts'
import { keyOf, rowElement, SEARCH_FIELDS, type SessionRow } from './rows.ts'

const FIRST_ROWS = 30
const REFRESH_MS = 15_000

interface Answer {
  rows: SessionRow[]
  next_offset: number | null
  /** Known for a search only. */
  total?: number
}

const results = byId('results')
/** The rows on the page, by all that each shows. */
let elements = new Map<string, HTMLElement>()
/** How many rows the reader has asked to see. */
let wanted = FIRST_ROWS
/** Where the reader was, if they have come back to this page and are not yet put there. */
let returning = keepForReturn<{ wanted: number; place?: ScrollPlace }>(() =>
  elements.size ? { wanted, place: scrollY ? currentPlace() : undefined } : undefined,
)

const isSearch = ({ q, ref, file }: QueryFields): boolean => Boolean(q || ref || file)

async function readPage(request: QueryFields, offset: number, limit: number): Promise<Answer> {
  if (isSearch(request)) {
    const { parent, ...search } = request
    const answer = await readHistory<SearchResult>('search', { ...search, session: parent, offset, limit })
    // Within one session and its subagents, every match is a hit, and they make one row.
    return parent
      ? { rows: answer.hits, total: Math.min(1, answer.total), next_offset: null }
      : { ...answer, rows: answer.hits }
  }
  const { project, source, since, until, parent } = request
  const filters = { project, source, since, until, parent }
  const answer = await readHistory<Answer & { sessions: ListedSession[] }>('sessions', { ...filters, offset, limit })
  return { ...answer, rows: answer.sessions }
}

/** Always reads from the first row on, so that sessions which came or went meanwhile neither repeat nor hide one. */
async function readRows(request: QueryFields, most: number): Promise<Answer> {
  const rows = new Map<string, SessionRow>()
  for (let offset = 0; ; ) {
    const page = await readPage(request, offset, Math.min(LIMITS.hits, most - offset))
    for (const row of page.rows) if (!rows.has(keyOf(row))) rows.set(keyOf(row), row)
    if (page.next_offset === null || page.next_offset >= most) return { ...page, rows: [...rows.values()] }
    offset = page.next_offset
  }
}

function statusOf(request: QueryFields, { rows, total }: Answer): string {
  if (total) return count(total, 'session') + (request.q ? ` for “${request.q}”` : '')
  if (rows.length) return 'Running sessions, then the newest'
  return request.q || hasFilters(request)
    ? 'No session matches.'
    : 'No sessions yet. Run “ondeck session upload” in a project.'
}

function show(request: QueryFields, answer: Answer): void {
  const search = Object.fromEntries(SEARCH_FIELDS.map((name) => [name, request[name]]))
  if (request.ref) search.current_project ??= request.project
  const known = elements
  elements = new Map()
  for (const row of answer.rows) {
    const shown = JSON.stringify([row, search])
    elements.set(shown, known.get(shown) ?? rowElement(row, search))
  }
  setChildren(results, [...elements.values()])
  results.hidden = !elements.size
  byId('more').hidden = answer.next_offset === null
  setText(byId('status'), statusOf(request, answer))

  const { q } = unfilteredRequest()
  byId('unfilter').hidden = elements.size > 0 || !hasFilters(request)
  setText(byId('unfilter'), q ? `Search all sessions for “${q}”` : 'Show all sessions')
}

async function load(most: number): Promise<void> {
  const [address, request] = [location.search, currentRequest()]
  const answer = await readRows(request, most)
  // The reader has typed on, and the next task is waiting.
  if (location.search !== address) return
  wanted = most
  if (scrollY) keepingPlace(() => show(request, answer))
  else show(request, answer)
}

let hasChoices = false

async function refresh(): Promise<void> {
  await load(returning?.wanted ?? wanted)
  returnTo(returning?.place)
  returning = undefined
  if (hasChoices) return
  showChoices((await readHistory<{ choices: FilterChoices }>('sessions', { choices: true, limit: 1 })).choices)
  hasChoices = true
}

const run = createRunner(refresh)

connectFilters(() => {
  const address = location.search
  returning = undefined
  void run(async () => (location.search === address ? load(FIRST_ROWS) : undefined))
})
byId('unfilter').addEventListener('click', () => location.assign(`/history?${queryString(unfilteredRequest())}`))
// The steps grow with the list, so that reading it afresh each time costs a few times its length in all.
byId('more').addEventListener('click', () => run(() => load(wanted + Math.max(FIRST_ROWS, Math.floor(wanted / 2)))))
whileVisible(REFRESH_MS, () => run(refresh))
