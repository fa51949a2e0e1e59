import type { Line, Span } from '../handoff/types.ts'
import { DAY, duration } from '../text/phrases.ts'
import { inert, type Look, oneLine, type Style } from '../text/terminal.ts'
import { type Piece, wrap } from '../text/wrap.ts'
import { momentText } from './days.ts'
import { isOpen } from './state.ts'
import type { Item, Reference } from './types.ts'
import {
  cueText,
  deadlineText,
  isReferenceLink,
  needsAttention,
  noteText,
  referenceText,
  shortName,
  shownNotes,
  titleOfReference,
  wordsAround,
} from './wording.ts'

export interface ItemTextView {
  project: string
  style: Style
  now: number
  /** Show each item's id, for a reader who may revise it. */
  ids?: boolean
}

/** Text of one look, which may be broken at its spaces. */
function pieceOf(span: Span, style: Style, base: Look[]): Piece {
  if (typeof span === 'string') return { text: oneLine(span), looks: base }
  let text = oneLine(span.text)
  if (style.rich) {
    const own: (Look | undefined)[] = [
      span.bold && 'bold',
      span.italic && 'italic',
      span.strike && 'strike',
      span.code && 'cyan',
    ]
    return { text, looks: [...own.filter((look) => look !== undefined), ...base], url: span.href }
  }
  if (span.code) text = `\`${text}\``
  if (span.strike) text = `~~${text}~~`
  // A reference is named under its item; any other link keeps its address here.
  const spelled = !span.href || span.href === span.text || isReferenceLink(span)
  return { text: spelled ? text : `${text} <${oneLine(span.href ?? '')}>` }
}

function lineOf(line: Line, lead: string, style: Style, base: Look[]): string {
  if (!line.pre) {
    const pieces = line.spans.map((span) => pieceOf(span, style, base))
    return wrap(lead, pieces, style)
  }
  const code = line.spans.map((span) => inert(typeof span === 'string' ? span : span.text)).join('')
  return lead + style.paint('dim', code.replaceAll('\n', `\n${lead}`))
}

const STATE_LOOKS: Record<Reference['state'], Look> = {
  open: 'green',
  merged: 'magenta',
  closed: 'magenta',
  unknown: 'dim',
}

function referencePiece(reference: Reference, item: Item, project: string): Piece {
  const [before, after] = wordsAround(reference, item)
  const usualLook = reference.background || before ? 'dim' : STATE_LOOKS[reference.state]
  return {
    text: oneLine(before + shortName(reference.ref, project) + after),
    looks: [needsAttention(reference) ? 'red' : usualLook],
    url: reference.url,
  }
}

/** The number that selects an item, then the one that the hand-off gave it if that is another. */
function numbersOf({ position, number }: Item): string[] {
  const written = number && oneLine(number)
  if (position === null) return written ? [written] : []
  return written && Number.parseInt(written, 10) !== position ? [`${position}.`, `(${written})`] : [`${position}.`]
}

function boxOf({ state, checked }: Item): string {
  if (state === 'struck') return '[struck]'
  if (state === 'done') return '[x]'
  return checked === false ? '[ ]' : ''
}

/** The references whose state the item's reason or cue does not give already. */
function untoldReferences({ state, reason, cue_reason, refs }: Item, project: string): Reference[] {
  if (reason) return refs.filter(({ background }) => background)
  if (state === 'done') return refs.filter((reference) => reference.state !== 'unknown')
  const told = cue_reason?.split(/[,;] /) ?? []
  // A doubtful number is unknown, and its cue tells what the issue or pull request of that number did.
  const isAskedAbout = ({ ref, state }: Reference): boolean =>
    state === 'unknown' && told.some((part) => part.startsWith(`${shortName(ref, project)} `) && part.includes(': "'))
  const isTold = (reference: Reference): boolean => told.includes(referenceText(reference, project))
  return refs.filter((reference) => !isTold(reference) && !isAskedAbout(reference))
}

/** The row of an item's references, which ends with the item's age once that is a week. */
function referencesRow(item: Item, { project, now }: ItemTextView): Piece[] {
  const dim = (text: string): Piece => ({ text, looks: ['dim'] })
  const references = untoldReferences(item, project).map((reference) => referencePiece(reference, item, project))
  const row = references.flatMap((piece, index) => (index ? [dim(' · '), piece] : [piece]))
  if (row.length === 0 || !isOpen(item)) return row

  const title = titleOfReference(item)
  if (title) row.push(dim(`: ${title}`))
  const carried = now - Date.parse(item.carried_since)
  if (carried >= 7 * DAY) row.push(dim(` · carried ${duration(carried)}`))
  return row
}

/** The rows under an item: why it is struck or cued, its times, its references and its notes. */
function detailsOf(item: Item, view: ItemTextView): Piece[][] {
  const row = (text: string | undefined, looks?: Look[]): Piece[] => (text ? [{ text: oneLine(text), looks }] : [])
  const rows = [
    row(item.reason, ['magenta']),
    row(cueText(item), item.cue === 'ready' ? ['bold', 'green'] : ['yellow']),
    row(deadlineText(item.deadline), ['red']),
    row(item.snoozed_until ? `snoozed until ${momentText(Date.parse(item.snoozed_until))}` : '', ['dim']),
    row(item.moved_from && `written under "${item.moved_from}"`, ['dim']),
    referencesRow(item, view),
    ...shownNotes(item).map((note) => row(noteText(note), [note.text ? 'yellow' : 'dim'])),
  ]
  return rows.filter((pieces) => pieces.length > 0)
}

/** One item with its sub-bullets, references and notes. A struck one says so in words. */
export function itemText(item: Item, view: ItemTextView): string {
  const { style, ids } = view
  const labels = [ids && `{${item.id}}`, boxOf(item), ...numbersOf(item)].filter(Boolean).join(' ')
  const lead = labels ? `  ${labels} ` : item.prose ? '  ' : '  - '
  const indent = ' '.repeat(style.rich ? Math.min(lead.length, 11) : 6)
  const base: Look[] = item.state === 'struck' ? ['strike', 'dim'] : isOpen(item) ? [] : ['dim']

  const rows = item.lines.map((line, index) => {
    const marker = line.marker ? `${oneLine(line.marker)} ` : ''
    const inner = `${indent}${'  '.repeat(Math.max(0, line.depth - 1))}${marker}`
    return lineOf(line, index ? inner : lead, style, base)
  })
  return [...rows, ...detailsOf(item, view).map((pieces) => wrap(`${indent}↳ `, pieces, style))].join('\n')
}
