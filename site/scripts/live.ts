/** Keeps an open list or overview up to date, and takes over its edit forms so that they are instant and can wait. */
import { MOST_SHOWN } from '../../src/brief/html/page.ts'
import { count, MINUTE } from '../../src/text/phrases.ts'
import { serverNow, setClock, updateTimes } from './clock.ts'
import { canKeep, dropCopy, fetchOrGiveUp, isSignedOut, keepCopy, leaveRefused } from './device.ts'
import { byId } from './dom.ts'
import { fillFolds, watchFolds } from './folds.ts'
import { enqueue, isWaiting, readOutbox, removeFromOutbox, sendWaitingEdits } from './outbox.ts'
import { patch } from './patch.ts'
import { whileVisible } from './polling.ts'
import { preview, refusalLine } from './preview.ts'

/** A page that nobody touches polls less often, which keeps a day of it within a free plan. */
const POLL_MS = { touched: 3000, idle: 10_000 }
const IDLE_AFTER_MS = 5 * MINUTE
/** The overview has no version to compare, so each of its polls costs more. */
const OVERVIEW_SLOWER = 3
/** After this long without an answer, as when a phone wakes, the list is not called final until there is one. */
const UNCONFIRMED_MS = MINUTE
const TOAST_MS = 4000

const view = byId('view')
const [toast, refusals, unsent, seen] = [byId('toast'), byId('refusals'), byId('unsent'), byId('seen')]

/** The view as the server last sent it. What is on the screen is this with the outbox's edits applied. */
let served = view.cloneNode(true) as HTMLElement
let etag = ''
let touchedAt = Date.now()
let answeredAt = Date.now()
let toastTimer: number | undefined

const main = (): HTMLElement => served.querySelector('main') as HTMLElement
const assetsOf = (page: Document): string =>
  [...page.querySelectorAll('script[src], style')].map((asset) => asset.getAttribute('src') ?? asset.textContent).join()

async function render(): Promise<void> {
  const outbox = await readOutbox()
  if (isSignedOut()) return
  const next = served.cloneNode(true) as HTMLElement
  preview(next, outbox)
  updateTimes(next)
  patch(view, next)
  void fillFolds(view)
  const localDate = view.querySelector('.past time')?.textContent
  if (localDate) document.title = document.title.replace(/[\d-]+ [\d:]+ UTC/, localDate)

  const waiting = outbox.filter(isWaiting).length
  unsent.textContent = waiting ? `${count(waiting, 'edit')} will be sent.` : ''
  const failed = outbox.filter(({ refusal }) => refusal)
  if (failed.length === refusals.children.length) return
  refusals.replaceChildren(...failed.map((queued) => refusalLine(queued, () => removeFromOutbox(queued).then(render))))
}

function showToast(message: string): void {
  toast.textContent = message
  clearTimeout(toastTimer)
  toastTimer = window.setTimeout(() => toast.replaceChildren(), TOAST_MS)
}

/** Tells the server which list and items are on the screen, so that the newer page leaves them in their places. */
function pollHeaders(): Record<string, string> {
  const { handoff } = main().dataset
  const shown = [...view.querySelectorAll<HTMLElement>('#list [data-item]:not(.seen)')].slice(0, MOST_SHOWN)
  return {
    'ondeck-fresh': '1',
    'ondeck-shown': shown.map(({ dataset }) => dataset.item).join(),
    ...(handoff && { 'ondeck-handoff': handoff }),
    ...(etag && { 'if-none-match': etag }),
  }
}

/** Keeps the overview and each project's current list, for when there is no connection. */
async function keepOnDevice(page: Document, response: Response): Promise<void> {
  const { address = '', project, overview } = main().dataset
  // A list at `/` means that the server has only this project, so a kept overview is out of date.
  if (project && !location.search) await dropCopy('/')
  const isCurrentList = project && !address.includes('handoff=')
  if (isCurrentList || overview !== undefined) await keepCopy(address, page, response)
}

async function acceptPage(response: Response): Promise<void> {
  const page = new DOMParser().parseFromString(await response.text(), 'text/html')
  served = page.getElementById('view') as HTMLElement
  etag = response.headers.get('etag') ?? ''
  document.title = page.title
  const keeping = keepOnDevice(page, response).catch(() => undefined)
  // After a deploy, the new markup needs the new styles and scripts.
  const isTyping = document.activeElement instanceof HTMLInputElement
  if (assetsOf(page) !== assetsOf(document) && !isTyping) await keeping.then(() => location.reload())
}

/** Shows why the list is gone. That page has no address to poll, so the polling ends. */
async function showFailure(response: Response): Promise<void> {
  const page = new DOMParser().parseFromString(await response.text(), 'text/html')
  served = served.cloneNode(true) as HTMLElement
  main().replaceWith(page.querySelector('main') as HTMLElement)
  document.title = page.title
}

/** Asks for the page, and gives whether ondeck answered with it. Whatever a proxy says in its place does not count. */
async function refresh(address: string): Promise<boolean> {
  const response = await fetchOrGiveUp(address, { headers: pollHeaders() })
  const kind = response.headers.get('ondeck-page')
  if (kind && response.status === 401) await leaveRefused()
  if (kind && (response.status === 403 || response.status === 404)) {
    await dropCopy(address)
    await showFailure(response)
    return true
  }
  if (kind !== 'live' && !(response.status === 304 && etag)) return false
  setClock(response)
  if (response.ok) await acceptPage(response)
  return true
}

async function poll(): Promise<void> {
  const { address } = main().dataset
  if (isSignedOut() || !address) return
  const { dataset } = document.body
  if (Date.now() - answeredAt > UNCONFIRMED_MS && dataset.connection !== 'offline') dataset.connection = 'unconfirmed'
  const before = served
  const outbox = await readOutbox()
  const answered = await refresh(address).catch(() => false)
  dataset.connection = answered ? 'online' : 'offline'
  if (answered) {
    answeredAt = Date.now()
    seen.setAttribute('datetime', new Date(serverNow()).toISOString())
    // The page was asked for after these were sent, so it shows them.
    const shown = outbox.filter(({ sent, edit }) => sent && edit.project === main().dataset.project)
    await Promise.all(shown.map(removeFromOutbox))
    if (outbox.some(isWaiting)) void send()
  }
  if (served !== before || outbox.length > 0) await render()
  updateTimes(document)
}

function pollPause(): number {
  const usual = Date.now() - touchedAt < IDLE_AFTER_MS ? POLL_MS.touched : POLL_MS.idle
  return 'overview' in main().dataset ? usual * OVERVIEW_SLOWER : usual
}

let pollSoon = (): void => {}

async function send(): Promise<void> {
  const message = await sendWaitingEdits()
  await render()
  if (!message) return
  showToast(message)
  pollSoon()
}

/** Hands the keyboard's focus, which an edit took away with its button, to the item's first button. */
function refocus(item: Element | null): void {
  const buttons = [...(item?.querySelectorAll('button') ?? [])]
  buttons.find((button) => button.offsetParent)?.focus({ preventScroll: true })
}

async function submitEdit(form: HTMLFormElement, submitter: HTMLElement | null): Promise<void> {
  const about = Object.fromEntries(new URL(form.action).searchParams)
  const typed = Object.fromEntries(new FormData(form, submitter)) as Record<string, string>
  const item = form.closest('.item')
  const isByKeyboard = submitter?.matches(':focus-visible')
  form.reset()
  form.closest('details.popup')?.removeAttribute('open')
  try {
    await enqueue({ ...about, ...typed })
  } catch {
    return showToast(
      `This device could not keep the edit${typed.text ? ` “${typed.text}”` : ''}. Its storage may be full.`,
    )
  }
  await render()
  if (isByKeyboard) refocus(item)
  await send()
  // An edit that is still waiting means that the connection may be gone, which a poll finds out.
  if (unsent.textContent) pollSoon()
}

function interceptForm(event: SubmitEvent): void {
  const form = event.target as HTMLFormElement
  if (canKeep && new URL(form.action).pathname === '/edit') {
    event.preventDefault()
    void submitEdit(form, event.submitter)
  } else if (form.closest('main') && document.body.dataset.connection === 'offline') {
    event.preventDefault()
    showToast('That needs a connection.')
  }
}

if (main().dataset.address) {
  if (!seen.hasAttribute('datetime')) seen.setAttribute('datetime', new Date().toISOString())
  watchFolds(view)
  view.addEventListener('submit', interceptForm)
  // The first tap of two changes the list, so the second would land on another button.
  view.addEventListener('click', (event) => {
    if (event.detail > 1 && (event.target as Element).closest('button')) event.preventDefault()
  })
  for (const touch of ['pointerdown', 'keydown', 'visibilitychange']) {
    document.addEventListener(touch, () => {
      touchedAt = Date.now()
    })
  }
  // What was struck before the reader's eyes folds away once they have looked elsewhere.
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) return
    for (const item of view.querySelectorAll('#list .item:not(.open)')) {
      item.classList.add('seen')
      etag = ''
    }
  })
  void render()
  pollSoon = whileVisible(pollPause, poll)
}
