import { readableLine, steers } from '../../text/escapes.ts'
import { decode } from '../../text/utf8.ts'
import type { Database } from '../database.ts'
import { type Passage, passageById } from '../passages.ts'
import type { Role, TurnHead } from '../turn-text.ts'
import { type Folded, fold } from './folding.ts'
import type { Occurrence } from './occurrences.ts'
import { holds, type Postings } from './postings.ts'
import type { Clue } from './query.ts'
import { WEIGHTS } from './weights.ts'

/** An occurrence of a clue in a passage. Its place is in the text that a person saw. */
export interface ClueOccurrence extends Occurrence {
  /** The clue's index among those of the query. */
  clue: number
  /** By who wrote it, and where. */
  weight: number
}

/** A passage with the clues found in it. */
export interface ReadPassage {
  passage: Passage
  stored: string
  /** What a person saw of it: terminal output has its escape codes played out. */
  text: string
  folded: Folded
  /** The place in `stored` of a place in `text`; in a line with escape codes, the line's start. */
  storedIndex(index: number): number
  /** Where in `stored` the overlap with the next passage starts. */
  ownLength: number
  turns: PlacedTurn[]
  /** In order. */
  occurrences: ClueOccurrence[]
}

/** As much of a turn as lies in one passage, with its place in the text that a person saw. */
interface PlacedTurn {
  head: TurnHead
  start: number
  end: number
  /** How often each line occurs in it. Counted when first needed. */
  lines?: Map<string, number>
}

/** What to look for in a passage. */
interface ReadingOptions {
  clues: Clue[]
  /** For each clue. One that the index does not have in this passage is not looked for. */
  postings?: Postings[]
  /** Only in turns of this role. */
  role: Role | undefined
  /** That of the passage's session. */
  project: string | null
}

/** The turn in which a place in the text that a person saw lies. */
export function turnAt(turns: PlacedTurn[], index: number): PlacedTurn {
  let turn = 0
  while (turn < turns.length - 1 && index >= (turns[turn] as PlacedTurn).end) turn++
  return turns[turn] as PlacedTurn
}

const seenOf = (stored: string): string => stored.split('\n').map(readableLine).join('\n')

/** Gives the way back from a place in what a person saw to one in the stored text, which is given turn by turn. */
function storedIndexer(texts: string[]): (index: number) => number {
  let lines: { stored: string; seen: string }[] | undefined
  return (index) => {
    lines ??= texts.flatMap((text) => text.split(/(?<=\n)/)).map((stored) => ({ stored, seen: seenOf(stored) }))
    let start = 0
    let left = index
    for (const { stored, seen } of lines) {
      if (left < seen.length) return start + (stored === seen ? left : 0)
      left -= seen.length
      start += stored.length
    }
    return start
  }
}

/** What a person saw of a passage's stored text. */
function asSeen({ turns: starts }: Passage, stored: string): Pick<ReadPassage, 'text' | 'turns' | 'storedIndex'> {
  const turns = starts.map((head, index) => ({ head, start: head.at, end: starts[index + 1]?.at ?? stored.length }))
  if (!steers(stored)) return { text: stored, turns, storedIndex: (index) => index }
  const texts = turns.map(({ start, end }) => stored.slice(start, end))
  let text = ''
  for (const [index, turn] of turns.entries()) {
    turn.start = text.length
    text += seenOf(texts[index] as string)
    turn.end = text.length
  }
  return { text, turns, storedIndex: storedIndexer(texts) }
}

/** An edit gives its old text and its new one. A line that stands in both was not changed. */
function weightInEdit(text: string, turn: PlacedTurn, at: number): number {
  const lineEnd = text.indexOf('\n', at)
  const line = text.slice(text.lastIndexOf('\n', at) + 1, lineEnd < 0 ? undefined : lineEnd)
  if (turn.head.changes?.some((file) => line.endsWith(file) || file.endsWith(`/${line}`))) return WEIGHTS.changedPath
  if (!turn.lines) {
    turn.lines = new Map()
    for (const each of text.slice(turn.start, turn.end).split('\n')) {
      turn.lines.set(each, (turn.lines.get(each) ?? 0) + 1)
    }
  }
  return (turn.lines.get(line) ?? 0) > 1 ? WEIGHTS.unchangedLine : WEIGHTS.changedLine
}

/** Reads a passage for a query's clues. */
export function readPassage(database: Database, id: number, options: ReadingOptions): ReadPassage | undefined {
  const passage = passageById(database, id)
  if (!passage) return undefined
  const stored = decode(passage.withOverlap)
  const { text, turns, storedIndex } = asSeen(passage, stored)
  const folded = fold(text)

  const occurrences: ClueOccurrence[] = []
  options.clues.forEach((clue, index) => {
    if (options.postings && !holds(options.postings[index] ?? [], id)) return
    clue.find(folded, options.project).forEach((found) => {
      const start = folded.sourceIndex(found.start)
      const turn = turnAt(turns, start)
      const { role, changes } = turn.head
      if ((options.role && role !== options.role) || clue.countsIn?.(turn.head) === false) return
      const byPlace = changes ? weightInEdit(text, turn, start) : WEIGHTS[role ?? 'plain']
      // An id counts in full even where it was only printed.
      const weight = clue.id ? Math.max(byPlace, 1) : byPlace
      occurrences.push({ start, end: folded.sourceIndex(found.end), fit: found.fit, clue: index, weight })
    })
  })
  occurrences.sort((one, other) => one.start - other.start)
  const ownLength = stored.length - decode(passage.withOverlap.subarray(passage.own.length)).length
  return { passage, stored, text, folded, turns, storedIndex, ownLength, occurrences }
}
