import { readable } from '../text/escapes.ts'
import { iso } from '../text/phrases.ts'
import { continuesCharacter, decode, encode } from '../text/utf8.ts'
import type { Database } from './database.ts'
import { LIMITS } from './limits.ts'
import { listedOf } from './listing.ts'
import { ownTurnsOf, type Passage, passageIdAt, passagesFrom } from './passages.ts'
import { editionOf, resolveSession } from './sessions.ts'
import { lengthOf, type Role, saidIn, type TurnHead } from './turn-text.ts'
import type { Turn, TurnsRequest, TurnsWindow } from './types.ts'

const FOLDED_ROLES = new Set<Role | null>(['tool_call', 'tool_result', 'thinking', 'summary'])
/** What a turn's other fields count for in the size of a window. */
const HEAD_BYTES = 100
/** A window around a place starts with the place's turn, if that begins no further back than this. */
const LEAD_BYTES = 1000
/** The share of such a window that lies before that. */
const SHARE_BEFORE = 0.25
const NEWLINE = 0x0a

/** The bytes of one turn that lie in one passage. */
interface Part {
  head: TurnHead
  offset: number
  bytes: Uint8Array
  /** The turn goes on behind these bytes. */
  unfinished: boolean
}

type Budget = Pick<TurnsRequest, 'max_bytes' | 'fold_bytes'>

function partsOf(passage: Passage): Part[] {
  const own = ownTurnsOf(passage)
  const ownChars = lengthOf(own)
  const isAscii = ownChars === passage.own.length
  const hasOverlap = passage.withOverlap.length > passage.own.length
  const lastGoesOn = hasOverlap && passage.turns[own.length]?.at !== ownChars
  let from = 0
  return own.map(({ text, ...head }) => {
    const start = from
    from += isAscii ? text.length : encode(text).length
    const continued = head.continued || (!head.role && start === 0 && passage.start > 0)
    return {
      head: continued ? { ...head, continued } : head,
      offset: passage.start + start,
      bytes: passage.own.subarray(start, from),
      unfinished: lastGoesOn && from === passage.own.length,
    }
  })
}

function characterAt(bytes: Uint8Array, index: number): number {
  let start = Math.min(index, bytes.length)
  while (start > 0 && continuesCharacter(bytes[start])) start--
  return start
}

function partUpTo(part: Part, index: number): Part {
  return index < part.bytes.length ? { ...part, bytes: part.bytes.subarray(0, index), unfinished: true } : part
}

function partFrom(part: Part, index: number): Part {
  if (index <= 0) return part
  const head = { ...part.head, continued: true }
  return { ...part, head, offset: part.offset + index, bytes: part.bytes.subarray(index) }
}

function* partsFrom(database: Database, session: number, offset: number): Generator<Part> {
  for (const passage of passagesFrom(database, passageIdAt(database, session, offset), 'on')) {
    for (const part of partsOf(passage)) {
      const rest = partFrom(part, characterAt(part.bytes, offset - part.offset))
      if (rest.bytes.length) yield rest
    }
  }
}

/** The latest first. */
function* partsBefore(database: Database, session: number, offset: number): Generator<Part> {
  for (const passage of passagesFrom(database, passageIdAt(database, session, offset), 'back')) {
    for (const part of partsOf(passage).reverse()) {
      const start = partUpTo(part, characterAt(part.bytes, Math.max(0, offset - part.offset)))
      if (start.bytes.length) yield start
    }
  }
}

/** The length of the whole lines in the first `most` bytes, or of the whole characters where lines are long. */
function lengthWithin(bytes: Uint8Array, most: number): number {
  const lines = bytes.subarray(0, most).lastIndexOf(NEWLINE) + 1
  return lines > most / 2 ? lines : characterAt(bytes, most)
}

/** The same for the last `most` bytes: where they start. */
function startWithin(bytes: Uint8Array, most: number): number {
  const earliest = bytes.length - most
  const line = bytes.indexOf(NEWLINE, earliest - 1) + 1
  return line > 0 && line < earliest + most / 2 ? line : characterAt(bytes, earliest)
}

const isFolded = ({ head }: Part, { fold_bytes }: Budget): boolean => fold_bytes > 0 && FOLDED_ROLES.has(head.role)

/** Takes parts until the budget is spent. A turn that does not fit is cut only if the window would be half empty. */
function takeParts(parts: Iterable<Part>, budget: Budget, cut: (part: Part, most: number) => Part): Part[] {
  const taken: Part[] = []
  let room = budget.max_bytes
  let scanned = 0
  for (const part of parts) {
    if (room <= 0 || scanned > LIMITS.windowBytes) break
    const { length } = part.bytes
    const isShown = !part.head.continued || !taken.length
    const shown = isFolded(part, budget) ? Math.min(length, isShown ? budget.fold_bytes : 0) : length
    if (shown > room) {
      // Four bytes hold any character, so that even the smallest window moves on.
      if (room > budget.max_bytes / 2) taken.push(length > 4 ? cut(part, Math.max(4, room)) : part)
      break
    }
    taken.push(part)
    room -= shown + (isShown ? HEAD_BYTES : 0)
    scanned += length
  }
  return taken
}

const takeFrom = (database: Database, session: number, offset: number, budget: Budget): Part[] =>
  takeParts(partsFrom(database, session, offset), budget, (part, most) =>
    partUpTo(part, lengthWithin(part.bytes, most)),
  )

const takeBefore = (database: Database, session: number, offset: number, budget: Budget): Part[] =>
  takeParts(partsBefore(database, session, offset), budget, (part, most) =>
    partFrom(part, startWithin(part.bytes, most)),
  ).reverse()

/** Gathers the parts of each turn. */
function byTurn(parts: Part[]): [Part, ...Part[]][] {
  const turns: [Part, ...Part[]][] = []
  for (const part of parts) {
    const last = turns.at(-1)
    if (last && part.head.continued) last.push(part)
    else turns.push([part])
  }
  return turns
}

function turnOf(parts: [Part, ...Part[]], request: Budget & { strip_ansi: boolean }): Turn {
  const [first] = parts
  const { time, ...head } = first.head
  const bytes = parts.reduce((sum, part) => sum + part.bytes.length, 0)
  const folds = isFolded(first, request) && bytes > request.fold_bytes
  const whole = parts.map((part) => decode(part.bytes)).join('')
  const start = folds ? encode(whole.slice(0, request.fold_bytes + 1)) : undefined
  const shown = start?.subarray(0, lengthWithin(start, request.fold_bytes))
  const text = saidIn(head, shown ? decode(shown) : whole, parts.at(-1)?.unfinished)
  return {
    ...head,
    time: time ? iso(time) : null,
    offset: first.offset,
    bytes,
    text: request.strip_ansi ? readable(text) : text,
    ...(shown && { folded_bytes: bytes - shown.length }),
  }
}

/** Where a window starts so that it shows a place, even in a turn that is folded. */
function startNear(database: Database, session: number, place: number, budget: Budget): number {
  const [before] = partsBefore(database, session, place + 1)
  if (!before) return 0
  const lead = Math.min(LEAD_BYTES, budget.max_bytes / 4, isFolded(before, budget) ? budget.fold_bytes / 2 : LEAD_BYTES)
  if (before.bytes.length <= lead) return before.offset
  return before.offset + startWithin(before.bytes, Math.max(1, Math.floor(lead)))
}

/** The parts before the window's anchor and those from it on. No turn is joined across the anchor. */
function partsAsked(database: Database, session: number, total: number, request: TurnsRequest): [Part[], Part[]] {
  if (request.around !== undefined) {
    const start = startNear(database, session, Math.min(request.around, total), request)
    const earlier = Math.floor(request.max_bytes * SHARE_BEFORE)
    return [
      takeBefore(database, session, start, { ...request, max_bytes: earlier }),
      takeFrom(database, session, start, { ...request, max_bytes: request.max_bytes - earlier }),
    ]
  }
  const before = request.end ? total : request.before
  if (before !== undefined) return [takeBefore(database, session, before, request), []]
  const offset = request.offset ?? 0
  return [[], offset < total ? takeFrom(database, session, offset, request) : []]
}

/** A window of a session as a conversation. */
export function turnsWindow(database: Database, request: TurnsRequest, projects?: string[]): TurnsWindow {
  const session = resolveSession(database, request.id, projects)
  const sides = request.max_bytes ? partsAsked(database, session.number, session.bytes, request) : []
  const turns = sides.flatMap(byTurn).map((parts) => turnOf(parts, request))
  const asked = request.end ? session.bytes : (request.around ?? request.before ?? request.offset ?? 0)
  const from = turns[0]?.offset ?? Math.min(asked, session.bytes)
  const to = turns.reduce((end, { bytes }) => end + bytes, from)
  return { session: listedOf(database, session), edition: editionOf(session), turns, from, to }
}
