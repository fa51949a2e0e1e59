import { ago } from '../../src/text/phrases.ts'
import { whileVisible } from './polling.ts'

const POLL_MS = 3000
const TIMEOUT_MS = 8000

const view = document.getElementById('view') as HTMLElement
const offline = document.getElementById('offline') as HTMLElement
let etag = ''
let shown = view.innerHTML
/** How far the server's clock is ahead of this device's. */
let skew = 0

function tellAges(): void {
  for (const time of view.querySelectorAll('time')) {
    const age = ago(time.dateTime, Date.now() + skew)
    if (time.textContent !== age) time.textContent = age
  }
}

/** Swaps the list in place, and keeps what the reader has unfolded and focused. */
function show(page: string): void {
  const next = new DOMParser().parseFromString(page, 'text/html').getElementById('view')
  if (!next || next.innerHTML === shown) return
  shown = next.innerHTML
  const focusable = (): HTMLElement[] => [...view.querySelectorAll<HTMLElement>('a, summary, button')]
  const focused = focusable().find((element) => element === document.activeElement)?.outerHTML
  const unfolded = [...view.querySelectorAll('details[open]')].map(({ id }) => id)
  view.replaceChildren(...next.childNodes)
  for (const id of unfolded) document.getElementById(id)?.setAttribute('open', '')
  focusable()
    .find(({ outerHTML }) => outerHTML === focused)
    ?.focus({ preventScroll: true })
}

async function poll(): Promise<void> {
  tellAges()
  try {
    const headers = { 'ondeck-fresh': '1', ...(etag && { 'if-none-match': etag }) }
    const response = await fetch(location.href, { headers, signal: AbortSignal.timeout(TIMEOUT_MS) })
    if (response.status === 401) return location.reload()
    offline.hidden = response.ok || response.status === 304
    skew = Date.parse(response.headers.get('date') ?? '') - Date.now() || 0
    if (response.ok) show(await response.text())
    if (response.ok) etag = response.headers.get('etag') ?? ''
  } catch {
    offline.hidden = false
  }
  tellAges()
}

view.addEventListener('click', ({ target }) => {
  if ((target as Element).closest('a[href="#finished"]')) document.getElementById('finished')?.setAttribute('open', '')
})

if (view.querySelector('main:not(.narrow)')) whileVisible(POLL_MS, poll)
navigator.serviceWorker?.register('/sw.js').then(
  async () => (await navigator.serviceWorker.ready).active?.postMessage(location.href),
  () => {},
)
