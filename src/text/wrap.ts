import type { Look, Style } from './terminal.ts'

/** A stretch of text with one look, and perhaps a link. */
export interface Piece {
  text: string
  looks?: Look[]
  url?: string
}

/** Lays pieces out behind `lead`, with later lines indented to match. */
export function wrap(lead: string, pieces: Piece[], style: Style): string {
  const styled = (text: string, { looks = [], url }: Piece): string => {
    const painted = looks.reduce((inner, look) => style.paint(look, inner), text)
    return url ? style.link(painted, url) : painted
  }
  let out = lead
  let column = lead.length
  for (const piece of pieces) {
    // The words of this piece that stand on the present line.
    let held = ''
    const fits = column + piece.text.length <= style.width
    for (const word of fits ? [piece.text] : piece.text.split(/(?= )/)) {
      const breaks = word.startsWith(' ') && column + word.length > style.width && column > lead.length
      if (breaks) {
        out += `${held && styled(held, piece)}\n${' '.repeat(lead.length)}`
        held = ''
        column = lead.length
      }
      const kept = breaks ? word.slice(1) : word
      held += kept
      column += kept.length
    }
    out += held && styled(held, piece)
  }
  return out
}
