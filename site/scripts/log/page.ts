/** The page of one session. It holds a window of the log, which it extends, moves and keeps up to date. */
import { OndeckError } from '../../../src/errors.ts'
import type { TurnsWindow } from '../../../src/history/types.ts'
import { size } from '../../../src/text/phrases.ts'
import { byId, setText } from '../dom.ts'
import { currentPlace, keepForReturn, keepingPlace, returnTo, type ScrollPlace } from '../history/place.ts'
import {
  changeAddress,
  createRunner,
  fromAddress,
  type PageTask,
  type QueryFields,
  readHistory,
} from '../history/requests.ts'
import { whileVisible } from '../polling.ts'
import { showSession } from './bar.ts'
import { joinedWindows } from './blocks.ts'
import { createConversation } from './conversation.ts'
import { createMatches } from './matches.ts'

const WINDOW_BYTES = 256 * 1024
/** A page that follows a live session starts afresh at its end once it holds this much. */
const MOST_BYTES = 8 * WINDOW_BYTES
const LIVE_POLL_MS = 2000
/** A session that is not live may go on, be corrected or be forgotten, so it is still asked about. */
const QUIET_POLL_MS = 5000
/** A reader this near the bottom of the page is following the session. */
const BOTTOM_PIXELS = 80
/** The most windows that are read in one go to fill the screen. A folded result takes up one line however long. */
const FILL_WINDOWS = 8

interface Remembered {
  place?: ScrollPlace
  folds: number[]
  following: boolean
}

/** `in` is the session whose matches are stepped through, where that is not this log's own, and `n` the present one. */
const address = fromAddress(['id', 'offset', 'q', 'in', 'n'])
const find = byId<HTMLInputElement>('find')
const conversation = createConversation(byId('log'))
const matches = createMatches(address.in ?? address.id ?? '', Math.max(0, Number(address.n ?? 1) - 1) || 0)

/** The stretch of the log that is on the page. */
let shown: TurnsWindow | undefined
/** The byte of the log that is outlined. */
let hit = /^\d+$/.test(address.offset ?? '') ? Number(address.offset) : undefined
/** The edition and length of the log in which the matches were counted. */
let countedState = ''

const pixelsBelow = (): number => document.documentElement.scrollHeight - innerHeight - scrollY
const holdsEnd = ({ to, session }: TurnsWindow): boolean => to >= session.total_bytes
const isFollowing = (): boolean => shown !== undefined && holdsEnd(shown) && pixelsBelow() < BOTTOM_PIXELS
const toBottom = (): void => scrollTo(0, document.documentElement.scrollHeight)
const logStateOf = ({ edition, session }: TurnsWindow): string => `${edition} ${session.total_bytes}`

function readerNow(): Remembered {
  const following = isFollowing() && Boolean(shown?.session.live)
  return { place: currentPlace(), folds: conversation.openFolds(), following }
}

const remembered = keepForReturn(() => shown && readerNow())

/** Updates all that stands around the conversation. */
function showFrame(window: TurnsWindow | undefined): void {
  shown = window
  showSession(window?.session)
  const earlier = window?.from ?? 0
  const later = window ? window.session.total_bytes - window.to : 0
  byId('earlier').hidden = earlier <= 0
  byId('later').hidden = later <= 0
  setText(byId('earlier'), `Show earlier (${size(earlier)})`)
  setText(byId('later'), `Show later (${size(later)})`)
  setText(byId('status'), window?.session.total_bytes === 0 ? 'This session has no text yet.' : '')
}

function show(window: TurnsWindow | undefined): void {
  showFrame(window)
  conversation.show(window, matches.highlightOf)
  conversation.outline(hit)
}

/** Takes the session off the page when the server no longer has it, or no longer shows it to this browser. */
async function readTurns(where: QueryFields): Promise<TurnsWindow> {
  if (!address.id) throw new OndeckError('invalid', 'This address names no session. Choose one under History.')
  try {
    return await readHistory(`${encodeURIComponent(address.id)}/turns`, { max_bytes: WINDOW_BYTES, ...where })
  } catch (error) {
    if (!(error instanceof OndeckError && ['not_found', 'gone', 'forbidden'].includes(error.code))) throw error
    show(undefined)
    throw new OndeckError('gone', 'This session is not here. It was forgotten, or it has expired.')
  }
}

async function goToStart(): Promise<void> {
  if (shown?.from !== 0) show(await readTurns({ offset: 0 }))
  scrollTo(0, 0)
}

async function goToEnd(): Promise<void> {
  show(await readTurns({ end: true }))
  toBottom()
}

/** Reads the log afresh, and puts the reader back. */
async function goBackTo({ place, folds, following }: Remembered): Promise<void> {
  show(await readTurns(following ? { end: true } : { around: place?.at ?? 0 }))
  for (const byte of folds) conversation.unfold(byte)
  conversation.outline(hit)
  if (following) return toBottom()
  returnTo(place)
  // The page may have been too short to scroll so far.
  if (await fillScreen()) returnTo(place)
}

async function goToHit(offset: number): Promise<void> {
  hit = offset
  show(shown && offset >= shown.from && offset < shown.to ? shown : await readTurns({ around: offset }))
  conversation.unfold(offset)
  conversation.outline(offset)?.scrollIntoView({ block: 'center' })
}

async function extend(side: 'earlier' | 'later'): Promise<void> {
  const before = shown
  if (!before) return
  const more = await readTurns(side === 'earlier' ? { before: before.from } : { offset: before.to })
  if (more.edition !== before.edition) return goBackTo(readerNow())
  keepingPlace(() => show(side === 'earlier' ? joinedWindows(more, before, more) : joinedWindows(before, more, more)))
}

const needsFilling = (): boolean => shown !== undefined && !holdsEnd(shown) && pixelsBelow() < innerHeight

/** Reads on while the reader is within a screen of the bottom. Gives whether it read anything. */
async function fillScreen(): Promise<boolean> {
  let windows = 0
  for (; windows < FILL_WINDOWS && needsFilling(); windows++) await extend('later')
  return windows > 0
}

async function countMatches(around?: number): Promise<void> {
  const before = matches.highlightOf
  await matches.load(around)
  countedState = shown ? logStateOf(shown) : ''
  if (matches.highlightOf !== before) keepingPlace(() => show(shown))
}

/** Opens where the reader left, else at the hit, else at the end of a live session, else at the start. */
async function open(): Promise<void> {
  if (remembered) await goBackTo(remembered)
  else if (hit !== undefined) await goToHit(hit)
  else {
    await goToStart()
    if (shown?.session.live) await goToEnd()
  }
  await fillScreen()
  const scrolledTo = scrollY
  await countMatches(address.n ? undefined : hit)
  if (remembered || scrollY !== scrolledTo) return
  // Only now are there marks, and in a long paragraph the hit's may lie far from its start.
  await (hit === undefined ? step(0) : goToHit(hit))
}

async function poll(before: TurnsWindow): Promise<void> {
  const more = await readTurns({ offset: before.to, max_bytes: holdsEnd(before) ? WINDOW_BYTES : 0 })
  if (more.edition !== before.edition) return goBackTo(readerNow())
  if (!more.turns.length) return showFrame({ ...before, session: more.session })
  const joined = joinedWindows(before, more, more)
  if (!isFollowing()) return keepingPlace(() => show(joined))
  if (!holdsEnd(joined) || joined.to - joined.from > MOST_BYTES) return goToEnd()
  show(joined)
  toBottom()
}

async function refresh(): Promise<void> {
  await (shown ? poll(shown) : open())
  if (shown && logStateOf(shown) !== countedState) await countMatches()
}

const run = createRunner(refresh)

async function step(by: number): Promise<void> {
  const match = await matches.step(by)
  if (!match) return
  changeAddress({ offset: match.offset, n: matches.index + 1 })
  if (match.session_id === shown?.session.session_id) return goToHit(match.offset)
  // The match is in a subagent's log, or back in its parent's.
  changeAddress({ id: match.session_id, in: address.in ?? address.id })
  history.replaceState(null, '')
  location.reload()
}

/** Goes to the first match from the reader's place on. */
async function search(q: string): Promise<void> {
  changeAddress({ q, match: null, ref: null, file: null, role: null, offset: null, n: null })
  hit = undefined
  await countMatches(address.in ? 0 : Number(currentPlace()?.at ?? 0))
  conversation.outline(undefined)
  await step(0)
}

const BUTTONS: Record<string, PageTask> = {
  earlier: () => extend('earlier'),
  later: () => extend('later'),
  start: goToStart,
  end: goToEnd,
  previous: () => step(-1),
  next: () => step(1),
}
for (const [id, task] of Object.entries(BUTTONS)) byId(id).addEventListener('click', () => run(task))

find.value = address.q ?? ''
byId('finder').addEventListener('submit', (event) => {
  event.preventDefault()
  const q = find.value.trim()
  const isSame = q === (fromAddress(['q']).q ?? '') && countedState !== ''
  if (!isSame) countedState = ''
  void run(isSame ? () => step(1) : () => search(q))
})

let isFilling = false
addEventListener('scroll', async () => {
  if (isFilling || !needsFilling() || !byId('problem').hidden) return
  isFilling = true
  await run(async () => void (await fillScreen()))
  isFilling = false
})

whileVisible(
  () => (shown?.session.live ? LIVE_POLL_MS : QUIET_POLL_MS),
  () => run(refresh),
)
