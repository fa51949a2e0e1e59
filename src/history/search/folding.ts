import { countLeading } from './bisect.ts'

/** A text as the index sees it, with the way back to the text as it was given. */
export interface Folded {
  /** Without Latin accents, and with `ﬁ` and `Ａ` as `fi` and `A`. */
  plain: string
  /** The same in lower case, with every character in the same place. */
  lower: string
  /** The place in the given text of a place in these two. */
  sourceIndex(index: number): number
}

/** From this place in the folded text on, the given text is so many characters further. */
interface Shift {
  from: number
  by: number
}

const BEYOND_ASCII_RUNS = /[\u0080-\uffff]+/g
/** The same with the letter before them, on which an accent may stand. */
const RUNS = /[A-Za-z]?[\u0080-\uffff]+/g
/** A character with the marks, kana sound marks and Hangul letters that join it. */
const CHARACTERS = /.[\p{M}\uff9e\uff9f\u1160-\u11ff]*/gsu
const ACCENTED = /[\u00c0-\u024f\u1e00-\u1eff]|[\u0300-\u036f]/

function simplified(text: string): string {
  const compatible = text.normalize('NFKC')
  if (!ACCENTED.test(compatible)) return compatible
  return compatible
    .normalize('NFD')
    .replace(/(?<=[A-Za-z])\p{M}+/gu, '')
    .normalize('NFC')
}

const shiftAt = (shifts: Shift[], index: number): number =>
  shifts[countLeading(shifts, ({ from }) => from <= index) - 1]?.by ?? 0

export function fold(text: string): Folded {
  // Most text has no characters beyond ASCII, or only such as dashes, which stay as they are.
  const beyond = text.match(BEYOND_ASCII_RUNS)?.join(' ')
  if (!beyond || (!ACCENTED.test(beyond) && beyond.normalize('NFKC') === beyond)) {
    return { plain: text, lower: text.toLowerCase(), sourceIndex: (index) => index }
  }
  const shifts: Shift[] = []
  let by = 0
  const plain = text.replace(RUNS, (run, runStart: number) => {
    if (simplified(run) === run) return run
    return run.replace(CHARACTERS, (character, start: number) => {
      const simple = simplified(character)
      if (simple.length !== character.length) {
        by += character.length - simple.length
        shifts.push({ from: runStart + start + character.length - by, by })
      }
      return simple
    })
  })
  return { plain, lower: plain.toLowerCase(), sourceIndex: (index) => index + shiftAt(shifts, index) }
}
