/** Lower case and without accents. Only the start counts: a line's meaning is there, and patterns stay quick. */
export function fold(text: string): string {
  const start = text.slice(0, 200)
  if (!/[^ -~]/.test(start)) return start.toLowerCase()
  return start
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase()
}

/** Folded, with one space for each run of anything but letters and digits. */
export const wordsOf = (text: string): string =>
  fold(text)
    .replace(/['’]/g, '')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()

/** Equal for two spellings of a heading. Case, emoji and punctuation do not count, unless it has nothing else. */
export const headingKey = (heading: string): string => wordsOf(heading) || heading.trim()
