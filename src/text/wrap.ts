import type { Look, Style } from './terminal.ts'

/** A stretch of text with one look, and perhaps a link. */
export interface Piece {
  text: string
  looks?: Look[]
  url?: string
}

function styled(text: string, { looks, url }: Piece, style: Style): string {
  if (!text || !style.rich) return text
  const painted = looks?.reduce((inner, look) => style.paint(look, inner), text) ?? text
  return url ? style.link(painted, url) : painted
}

/** Lays pieces out behind `lead`, with later lines indented to match. */
export function wrap(lead: string, pieces: Piece[], style: Style): string {
  let out = lead
  let column = lead.length
  for (const piece of pieces) {
    if (column + piece.text.length <= style.width) {
      out += styled(piece.text, piece, style)
      column += piece.text.length
      continue
    }
    // The words of this piece that stand on the present line.
    let held = ''
    for (const word of piece.text.split(/(?= )/)) {
      const breaks = word.startsWith(' ') && column + word.length > style.width && column > lead.length
      if (breaks) {
        out += `${styled(held, piece, style)}\n${' '.repeat(lead.length)}`
        held = ''
        column = lead.length
      }
      const kept = breaks ? word.slice(1) : word
      held += kept
      column += kept.length
    }
    out += styled(held, piece, style)
  }
  return out
}
