import { messageOf } from '../../src/errors.ts'
import type { LogWindow } from '../../src/history/types.ts'
import { size } from '../../src/text/phrases.ts'
import { byId, element, marked, read } from './api.ts'
import { whileVisible } from './polling.ts'

const WINDOW = 65_536
const BEFORE_A_HIT = 4096
const POLL_MS = 2000

const query = new URLSearchParams(location.search)
const [log, status, earlier, later] = [byId('log'), byId('status'), byId('earlier'), byId('later')]
const words = query.getAll('mark').filter(Boolean)
const pattern =
  words.length > 0 && new RegExp(words.map((word) => word.replace(/[^\p{L}\p{N}\s]/gu, '.')).join('|'), 'giu')
/** The bytes on the page. */
const shown = { start: 0, end: 0, total: 0 }
/** One read at a time, since each begins where the last one ended. */
let reading = Promise.resolve()

async function fetchWindow(place: { offset?: number; tail_bytes?: number }): Promise<[LogWindow, HTMLElement]> {
  const part = await read<LogWindow>(`${encodeURIComponent(query.get('id') ?? '')}/log`, {
    strip_ansi: true,
    tail_bytes: WINDOW,
    ...place,
  })
  byId('name').textContent = part.session_name
  byId('live').hidden = !part.live
  shown.total = part.total_bytes
  const ranges = pattern
    ? [...part.text.matchAll(pattern)].map(({ index, 0: word }): [number, number] => [index, index + word.length])
    : []
  return [part, element('span', '', ...marked(part.text, ranges))]
}

function queue(work: () => Promise<void>): Promise<void> {
  reading = reading.then(work).then(
    () => {
      earlier.hidden = shown.start === 0
      later.hidden = shown.end >= shown.total
      status.textContent =
        earlier.hidden && later.hidden ? size(shown.total) : `${size(shown.end - shown.start)} of ${size(shown.total)}`
    },
    (error) => {
      status.textContent = messageOf(error)
    },
  )
  return reading
}

async function showEarlier(bytes: number): Promise<void> {
  const offset = Math.max(0, shown.start - bytes)
  const [part, text] = await fetchWindow({ offset, tail_bytes: shown.start - offset })
  log.prepend(text)
  shown.start = part.offset
}

async function showLater(): Promise<void> {
  const [part, text] = await fetchWindow({ offset: shown.end })
  if (part.total_bytes < shown.end) return open()
  if (part.bytes) log.append(text)
  shown.end = part.offset + part.bytes
}

const toBottom = (): void => scrollTo(0, document.body.scrollHeight)

async function open(): Promise<void> {
  const atHit = query.has('offset')
  const [part, text] = await fetchWindow(atHit ? { offset: Number(query.get('offset')) } : {})
  log.replaceChildren(text)
  Object.assign(shown, { start: part.offset, end: part.offset + part.bytes })
  if (!atHit) return toBottom()
  if (shown.start) await showEarlier(BEFORE_A_HIT)
  const hit = text.querySelector('mark')
  hit?.classList.add('hit')
  ;(hit ?? text).scrollIntoView({ block: hit ? 'center' : 'start' })
}

async function follow(): Promise<void> {
  if (byId('live').hidden || !later.hidden) return
  const atBottom = innerHeight + scrollY >= document.body.scrollHeight - 80
  const before = shown.end
  do await showLater()
  while (shown.end < shown.total && shown.end - before < 16 * WINDOW && shown.end > before)
  if (atBottom && shown.end > before) toBottom()
}

earlier.addEventListener('click', () => queue(() => showEarlier(WINDOW)))
later.addEventListener('click', () => queue(showLater))
void queue(open).then(() => whileVisible(POLL_MS, async () => (byId('live').hidden ? undefined : queue(follow))))
