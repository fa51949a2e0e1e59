import { messageOf } from '../../src/errors.ts'
import type { Hit, ListedSession } from '../../src/history/types.ts'
import { count, size } from '../../src/text/phrases.ts'
import { byId, element, marked, read } from './api.ts'

const PAGE = 30
const MOST_HITS = 100
const PAUSE_MS = 120

const input = byId<HTMLInputElement>('q')
const [status, results, more] = [byId('status'), byId('results'), byId('more')]
const opening = new URLSearchParams(location.search)
let any = opening.get('any') === 'true'
let limit = PAGE
let nextOffset = 0
let asking = new AbortController()
let pause: number | undefined

function rowOf(session: Hit | ListedSession): HTMLElement {
  const link = element('a', 'name', session.session_name)
  const query = new URLSearchParams({ id: session.session_id })
  const facts = [session.project, session.source]
  let snippet: HTMLElement | string = ''
  if ('match_snippet' in session) {
    query.set('offset', String(session.offset))
    for (const word of new Set(session.highlights.map((range) => session.match_snippet.slice(...range))))
      query.append('mark', word)
    snippet = element('p', 'snippet', ...marked(session.match_snippet, session.highlights))
  } else facts.push(size(session.total_bytes))
  link.href = `/log?${query}`

  const date = element('time', '', new Date(session.created_at).toLocaleDateString(undefined, { dateStyle: 'medium' }))
  date.dateTime = session.created_at
  const title = element('p', 'title', link, session.live ? element('span', 'live', 'Live') : '', date)
  return element('li', 'session', title, snippet, element('p', 'aside', facts.filter(Boolean).join(' · ')))
}

async function search(q: string, signal: AbortSignal): Promise<void> {
  const { hits } = await read<{ hits: Hit[] }>('search', { q, any, limit }, signal)
  results.replaceChildren(...hits.map(rowOf))
  const full = hits.length === limit
  more.hidden = !full || limit === MOST_HITS
  status.textContent = hits.length
    ? `${full ? 'The best ' : ''}${count(hits.length, 'session')}${any ? ' with any of these' : ''}`
    : 'No session matches.'
}

async function list(signal: AbortSignal): Promise<void> {
  const page = await read<{ sessions: ListedSession[]; next_offset: number | null }>(
    'sessions',
    { limit: PAGE, offset: nextOffset },
    signal,
  )
  if (!nextOffset) results.replaceChildren()
  results.append(...page.sessions.map(rowOf))
  nextOffset = page.next_offset ?? 0
  more.hidden = !nextOffset
  status.textContent = results.children.length
    ? 'Recent sessions'
    : 'No sessions yet. Run “ondeck session upload” in a project.'
}

async function update(): Promise<void> {
  asking.abort()
  asking = new AbortController()
  const { signal } = asking
  const q = input.value.trim()
  history.replaceState(null, '', q ? `?${new URLSearchParams({ q, ...(any && { any: 'true' }) })}` : location.pathname)
  try {
    await (q ? search(q, signal) : list(signal))
  } catch (error) {
    if (signal.aborted) return
    results.replaceChildren()
    more.hidden = true
    status.textContent = messageOf(error)
  }
  results.hidden = !results.children.length
}

input.addEventListener('input', () => {
  ;[any, limit, nextOffset] = [false, PAGE, 0]
  clearTimeout(pause)
  pause = window.setTimeout(update, PAUSE_MS)
})
byId('search').addEventListener('submit', (event) => {
  event.preventDefault()
  input.blur()
})
more.addEventListener('click', () => {
  limit = MOST_HITS
  void update()
})
input.value = opening.get('q') ?? input.value
void update()
