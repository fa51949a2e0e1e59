import { readableLine, steers } from '../../text/escapes.ts'
import { decode } from '../../text/utf8.ts'
import type { Database } from '../database.ts'
import { type Passage, passageById, stretchesOf } from '../passages.ts'
import { type Folded, fold } from './folding.ts'
import type { Occurrence } from './occurrences.ts'
import { holds, type Postings } from './postings.ts'
import type { Clue } from './query.ts'
import type { SearchRequest } from './types.ts'
import { WEIGHTS } from './weights.ts'
import type { Stretch } from './word-index.ts'

/** An occurrence of a clue in a passage. Its place is in the text that a person saw. */
export interface Found extends Occurrence {
  /** Its index among the query's clues. */
  clue: number
  role: Stretch['role']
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
  /** The turn in which a place in `text` lies, as far as it is in this passage. */
  turnAt(index: number): Turn
  /** In order. */
  found: Found[]
}

/** A stretch, with its place in the text that a person saw. */
interface Turn {
  stretch: Stretch
  start: number
  end: number
  /** How often each line occurs in it. Counted when first needed. */
  lines?: Map<string, number>
}

const seenOf = (stored: string): string => stored.split('\n').map(readableLine).join('\n')

/** Gives the way back from a place in what a person saw to one in the stored text. */
function storedIndexer(stretches: Stretch[]): (index: number) => number {
  let lines: { stored: string; seen: string }[] | undefined
  return (index) => {
    lines ??= stretches.flatMap(({ text }) => text.split(/(?<=\n)/)).map((stored) => ({ stored, seen: seenOf(stored) }))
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

/** An edit gives its old text and its new one. A line that stands in both was not changed. */
function weightInEdit(text: string, turn: Turn, at: number): number {
  const lineEnd = text.indexOf('\n', at)
  const line = text.slice(text.lastIndexOf('\n', at) + 1, lineEnd < 0 ? undefined : lineEnd)
  if (turn.stretch.files?.some((file) => line.endsWith(file) || file.endsWith(`/${line}`))) return WEIGHTS.changedPath
  if (!turn.lines) {
    turn.lines = new Map()
    for (const each of text.slice(turn.start, turn.end).split('\n')) {
      turn.lines.set(each, (turn.lines.get(each) ?? 0) + 1)
    }
  }
  return (turn.lines.get(line) ?? 0) > 1 ? WEIGHTS.unchangedLine : WEIGHTS.changedLine
}

/**
 * Reads a passage for a query's clues.
 *
 * @param sought.postings For each clue. One that the index does not have in this passage is not looked for.
 */
export function readPassage(
  database: Database,
  id: number,
  sought: { clues: Clue[]; postings?: Postings[]; role: SearchRequest['role']; project: string | null },
): ReadPassage | undefined {
  const passage = passageById(database, id)
  if (!passage) return undefined
  const stretches = stretchesOf(passage)
  const stored = stretches.map(({ text }) => text).join('')
  const steered = steers(stored)
  const seen = stretches.map(({ text }) => (steered ? seenOf(text) : text))
  const text = steered ? seen.join('') : stored
  const folded = fold(text)

  const turns: Turn[] = []
  for (const [index, stretch] of stretches.entries()) {
    const start = turns.at(-1)?.end ?? 0
    turns.push({ stretch, start, end: start + (seen[index]?.length ?? 0) })
  }

  const turnAt = (index: number): Turn => (turns.find(({ end }) => index < end) ?? turns.at(-1)) as Turn

  const found: Found[] = []
  for (const [index, clue] of sought.clues.entries()) {
    if (sought.postings && !holds(sought.postings[index] ?? [], id)) continue
    for (const occurrence of clue.find(folded, sought.project)) {
      const start = folded.sourceIndex(occurrence.start)
      const turn = turnAt(start)
      const { role, changes } = turn.stretch
      if ((sought.role && role !== sought.role) || clue.within?.(turn.stretch) === false) continue
      const weight = changes ? weightInEdit(text, turn, start) : WEIGHTS[role ?? 'plain']
      found.push({ start, end: folded.sourceIndex(occurrence.end), fit: occurrence.fit, clue: index, role, weight })
    }
  }
  return {
    passage,
    stored,
    text,
    folded,
    turnAt,
    storedIndex: steered ? storedIndexer(stretches) : (index) => index,
    ownLength: stored.length - decode(passage.withOverlap.subarray(passage.own.length)).length,
    found: found.sort((one, other) => one.start - other.start),
  }
}
