import type { Line, Span } from '../handoff/types.ts'
import { DAY, duration } from '../text/phrases.ts'
import { inert, type Look, oneLine, type Style } from '../text/terminal.ts'
import type { Item, Reference } from './types.ts'
import { CHANGE_WORDS, isReferenceLink, needsAttention, shortName, stateWords } from './wording.ts'

export interface ItemView {
  project: string
  style: Style
  now: number
  /** Show each item's id, for a reader who may revise it. */
  ids?: boolean
}

/** Text of one look, which may be broken at its spaces. */
interface Piece {
  text: string
  looks?: Look[]
  url?: string
}

/** Lays pieces out behind `lead`, with later lines indented to match. */
export function wrap(lead: string, pieces: Piece[], style: Style): string {
  const dress = (text: string, { looks = [], url }: Piece): string => {
    const painted = looks.reduce((inner, look) => style.paint(look, inner), text)
    return url ? style.link(painted, url) : painted
  }
  let out = lead
  let column = lead.length
  for (const piece of pieces) {
    let held = ''
    const fits = column + piece.text.length <= style.width
    for (const word of fits ? [piece.text] : piece.text.split(/(?= )/)) {
      const breaks = word.startsWith(' ') && column + word.length > style.width && column > lead.length
      if (breaks) {
        out += `${held && dress(held, piece)}\n${' '.repeat(lead.length)}`
        held = ''
        column = lead.length
      }
      const kept = breaks ? word.slice(1) : word
      held += kept
      column += kept.length
    }
    out += held && dress(held, piece)
  }
  return out
}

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
  if (!line.pre)
    return wrap(
      lead,
      line.spans.map((span) => pieceOf(span, style, base)),
      style,
    )
  const code = line.spans.map((span) => inert(typeof span === 'string' ? span : span.text)).join('')
  return lead + style.paint('dim', code.replaceAll('\n', `\n${lead}`))
}

function chipOf(reference: Reference, index: number, project: string): Piece[] {
  const colours: Record<Reference['state'], Look> = {
    open: 'green',
    merged: 'magenta',
    closed: 'magenta',
    unknown: 'dim',
  }
  const look = needsAttention(reference) ? 'red' : reference.background ? 'dim' : colours[reference.state]
  const text = oneLine(`${shortName(reference.ref, project)} ${stateWords(reference)}`)
  return [
    { text: index ? ' · ' : '', looks: ['dim'] },
    { text, looks: [look], url: reference.url },
  ]
}

/** One item with its sub-bullets, references and notes. A struck one says so in words. */
export function itemText(item: Item, { project, style, now, ids }: ItemView): string {
  const struck = item.state === 'struck'
  const box = struck ? '[struck]' : item.state === 'done' ? '[x]' : item.checked === false ? '[ ]' : ''
  const marks = [ids && `{${item.id}}`, box, item.number && oneLine(item.number)].filter(Boolean).join(' ')
  const lead = marks ? `  ${marks} ` : item.prose ? '  ' : '  - '
  const indent = ' '.repeat(style.rich ? Math.min(lead.length, 11) : 6)
  const base: Look[] = struck ? ['strike', 'dim'] : item.state === 'done' ? ['dim'] : []

  const rows = item.lines.map((line, index) => {
    const inner = `${indent}${'  '.repeat(Math.max(0, line.depth - 1))}${line.marker ? `${oneLine(line.marker)} ` : ''}`
    return lineOf(line, index ? inner : lead, style, base)
  })
  const under = (pieces: Piece[]): number => rows.push(wrap(`${indent}↳ `, pieces, style))

  if (item.reason) under([{ text: oneLine(item.reason), looks: ['magenta'] }])
  const chips = item.reason ? item.refs.filter(({ background }) => background) : item.refs
  const facts = chips.flatMap((reference, index) => chipOf(reference, index, project))
  const carried = now - Date.parse(item.carried_since)
  if (facts.length && item.state === 'open' && carried >= 7 * DAY) {
    facts.push({ text: ` · carried ${duration(carried)}`, looks: ['dim'] })
  }
  if (facts.length) under(facts)
  for (const { op, text, author } of item.notes) {
    under([{ text: oneLine(`${CHANGE_WORDS[op]} by ${author}: ${text}`), looks: ['yellow'] }])
  }
  return rows.join('\n')
}
