import type { Look, Style } from './terminal.ts'

export interface Piece {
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
