/** Finds strays: single lines of work in a section that is not taken onto the list. */
import { hasDoneStatus, kindOf, namesWorkPlainly, saysOnlyFinished } from '../lexicon/headings.ts'
import { says } from '../lexicon/lexicon.ts'
import { wordsOf } from '../lexicon/words.ts'
import { endsInColon, indentOf } from '../markdown/blocks.ts'
import { LABEL, leadOf, type Section, sectionOf } from '../markdown/outline.ts'
import { saysNothing } from './asides.ts'
import { type Entry, hasOpenBox } from './entries.ts'
import { toneOf } from './tone.ts'

const STARTS_OPEN = /^[\s*]*[⏳🚧⬜🔲🔜]/u
/** Before each line and each sentence. */
const BREAK = /(?<=\n|[.!]\*{0,2} |。)/

const namesWork = (label: string | undefined): boolean =>
  label !== undefined && kindOf(label) === 'next' && namesWorkPlainly(label)

const announcesWork = (words: string): boolean => says('nextSentence', words, 'start') || says('stillToDo', words)

/** In brackets at the start of a line, or in brackets or after a dash at its end. */
const STATUS = /^\**\\?\[([^\]]{1,20})\]|(?:\(| [—–-] )([^()—–]{1,24})\)?\**$/

/** "⏳ Export", "[TODO] Export" or "Export (not started)". */
function hasOpenStatus({ text, checked, nodes }: Entry): boolean {
  if (STARTS_OPEN.test(text)) return true
  if (checked !== null || nodes[0]?.type !== 'item') return false
  const [, before, after] = STATUS.exec(text.split('\n', 1)[0] ?? '') ?? []
  return says('openStatus', wordsOf(before ?? after ?? ''), 'whole')
}

/** The "Next: …" or "… still needs …" that a text holds, up to the next line that has a label of its own. */
function nextFieldOf(text: string): { label: string; text: string } | undefined {
  const pieces = text.split(BREAK)
  const labelOf = (piece = ''): string | undefined => leadOf(piece.replace(/^ *[-*+] /, ''))?.label
  const start = pieces.findIndex((piece) => namesWork(labelOf(piece)) || announcesWork(wordsOf(piece)))
  if (start < 0) return undefined

  const isBullet = (piece = ''): boolean => /^ *[-*+] /.test(piece)
  const first = pieces[start] ?? ''
  const ends = (piece: string, at: number): boolean => {
    if (at <= start || !pieces[at - 1]?.endsWith('\n')) return false
    if (isBullet(piece)) return isBullet(first) && indentOf(piece) <= indentOf(first)
    const label = labelOf(piece)
    return label !== undefined && indentOf(piece) === 0 && kindOf(label) !== 'next'
  }
  const end = pieces.findIndex(ends)
  const field = pieces.slice(start, end < 0 ? undefined : end).join('')
  return { label: labelOf(first) ?? 'Next', text: field.replace(/^ *[-*+] /, '').trim() }
}

/** One of a section's own lines has a label such as "Next:". */
export const hasNextField = ({ children }: Section): boolean =>
  children.some((node) => (node.type === 'item' || node.type === 'paragraph') && nextFieldOf(node.raw) !== undefined)

/** "These still need doing:" */
function introducesWork({ text, nodes }: Entry): boolean {
  if (nodes[0]?.type !== 'paragraph' || !endsInColon(text)) return false
  const words = wordsOf(text.split(BREAK).at(-1) ?? '')
  return says('next', words) && !says('notWork', words)
}

/**
 * The entries that are work by their own signs, in a section that is not taken: an open box, a pending status,
 * a label such as "Next:", or a place in the list that follows such a label.
 *
 * @param inList The section stands inside the list, where an order is enough.
 */
export function straysOf(section: Section, entries: Entry[], inList: boolean): Entry[] {
  if (saysOnlyFinished(section.name)) return entries.filter(hasOpenBox)
  const takesOrders = inList && !hasDoneStatus(section.name)
  const strays: Entry[] = []
  /** The path of the label that the bullets which follow belong to. */
  let labelled: Section[] | undefined
  for (const entry of entries) {
    const type = entry.nodes[0]?.type
    if (type === 'paragraph') labelled = introducesWork(entry) ? entry.path : undefined
    const field = entry.checked === null && type !== 'code' ? nextFieldOf(entry.text) : undefined

    if (labelled && type !== 'paragraph') strays.push({ ...entry, path: labelled })
    else if (hasOpenBox(entry) || entry.pending || hasOpenStatus(entry)) strays.push(entry)
    else if (takesOrders && type === 'item' && !entry.checked && toneOf(entry.text) === 'order') strays.push(entry)
    else if (field && !saysNothing(field.text)) {
      const path = [...entry.path, sectionOf(field.label, LABEL)]
      const isWhole = field.text === entry.text
      const part = { ...entry, text: field.text, number: null, prose: false, partial: true, path }
      if (type === 'table') strays.push(entry)
      else if (isWhole) strays.push({ ...entry, prose: false, path })
      else if (leadOf(field.text)?.rest.trim() !== '') strays.push(part)
      if (type === 'paragraph' && entry.text.endsWith(field.text)) labelled = path
    }
  }
  return strays
}
