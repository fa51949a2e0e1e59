import { readable } from '../../text/escapes.ts'
import { encode } from '../../text/utf8.ts'
import { atLeast, TOP_BITS, writePartsOfNames } from './names.ts'

/** Scripts that do not put spaces between words: Thai, Lao, kana, Han and Hangul. Each character is indexed as a word. */
const UNSPACED = '\\u0e00-\\u0eff\\u3005\\u3041-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7a3\\uf900-\\ufaff\\uff66-\\uff9f'
const UNSPACED_RUNS = new RegExp(`[${UNSPACED}]+`, 'g')
export const UNSPACED_CHARACTER = new RegExp(`[${UNSPACED}]`)
const BEYOND_ASCII = /[\u0080-\uffff]/
/** The tokenizer's tables are older than most emoji, and it takes what it does not know for letters. */
const PICTURES = /(?:[\u20b9-\u20cf\u2300-\u2bff\ue000-\uf8ff]|\ufe0f|[\ud83c-\ud83e][\udc00-\udfff])+/g

/** Words whose sign is their meaning: `#41`, `C++`, `F#`, `50%`. The tokenizer would keep only `41`, `C`, `F`, `50`. */
const SIGNED = /#\d{1,9}\b|\+\+(?<=\b([a-z]\+\+))|#(?<=\b([a-z]#))|%(?<=\b(\d{1,9}%))/iy
/** Where {@link SIGNED} is tried. */
const SIGNS = ['#', '++', '%']
const SIGN_LETTERS: Record<string, string> = { '#': 'ǂ', '+': 'ǁ', '%': 'ǃ' }

/** A word of no language. It keeps a phrase from matching across two things that only the index puts side by side. */
const GAP = ' qzq '

const BASE64_STRIDE = 128
const BASE64 = new RegExp(`[A-Za-z0-9+/]{${BASE64_STRIDE},}`, 'y')

/** The signed words of a text, and how the index spells them: in letters alone. */
export function signedWords(text: string): { word: string; spelled: string }[] {
  const words = new Set<string>()
  for (const sign of SIGNS) {
    for (let at = text.indexOf(sign); at >= 0; at = text.indexOf(sign, at + 1)) {
      SIGNED.lastIndex = at
      const match = SIGNED.exec(text)
      if (match) words.add(match[1] ?? match[2] ?? match[3] ?? match[0])
    }
  }
  return Array.from(words, (word) => ({ word, spelled: word.replace(/[#+%]/g, (sign) => SIGN_LETTERS[sign] ?? '') }))
}

/** Text or a query in its plainest characters (`ﬁ` as `fi`), with spaces where the tokenizer must see them. */
export function spaced(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text
  return text
    .replace(PICTURES, ' ')
    .normalize('NFKC')
    .replace(UNSPACED_RUNS, (run) => ` ${run.split('').join(' ')} `)
}

/** Looks only at every so many characters: a run worth dropping cannot hide between two looks. */
function withoutBase64(text: string): string {
  let kept = ''
  let from = 0
  for (let index = 0; index < text.length; index += BASE64_STRIDE) {
    BASE64.lastIndex = index
    const run = BASE64.exec(text)?.[0]
    if (!run) continue
    // A long path has slashes and digits too, but not this many capitals.
    if (/\d/.test(run) && /[a-z]/.test(run) && run.replace(/[^A-Z]+/g, '').length > run.length / 4) {
      let start = index
      while (start > from && /[A-Za-z0-9+/]/.test(text.charAt(start - 1))) start--
      kept += `${text.slice(from, start)} `
      from = index + run.length
    }
    index += run.length
  }
  return kept + text.slice(from)
}

const encoder = new TextEncoder()
const GAP_BYTES = encode(GAP)

/** Whether these bytes are all printable ASCII, tabs and line feeds, as most text is. Up to three more are read. */
function isPlain(view: DataView, from: number, to: number): boolean {
  let plain = TOP_BITS
  for (let at = from; at < to; at += 4) {
    const four = view.getInt32(at, true)
    const printable = atLeast(four, 0x20) & ~atLeast(four, 0x7f)
    const tabsAndLineFeeds = atLeast(four, 0x09) & ~atLeast(four, 0x0b)
    plain &= ~four & (printable | tabsAndLineFeeds)
  }
  return plain === TOP_BITS
}

/**
 * Gives the function that writes what the index gets of some texts: their words, their signed words, and the parts of
 * their names. That is UTF-8, which SQLite takes without converting it, and it lasts until the function's next call.
 */
export function createWordWriter(): (texts: string[]) => Uint8Array {
  let bytes = new Uint8Array(0)
  let view = new DataView(bytes.buffer)

  function makeRoom(length: number): void {
    if (length <= bytes.length) return
    const larger = new Uint8Array(2 * length)
    larger.set(bytes)
    bytes = larger
    view = new DataView(bytes.buffer)
  }

  /** Writes a text and a gap, and gives where they end. */
  function write(text: string, at: number): number {
    makeRoom(at + 3 * text.length + GAP.length)
    const end = at + encoder.encodeInto(text, bytes.subarray(at)).written
    bytes.set(GAP_BYTES, end)
    return end + GAP.length
  }

  return (texts) => {
    const signed = new Set<string>()
    let end = 0
    for (const stored of texts) {
      const start = end
      let text = withoutBase64(stored)
      end = write(text, start)
      if (!isPlain(view, start, end - GAP.length)) {
        text = spaced(withoutBase64(readable(stored)))
        end = write(text, start)
      }
      for (const { spelled } of signedWords(text)) signed.add(spelled)
    }
    for (const word of signed) end = write(word, end)
    // At worst each byte is a part of its own.
    makeRoom(end * (2 + GAP.length))
    return bytes.subarray(0, writePartsOfNames(bytes, end, GAP_BYTES))
  }
}
