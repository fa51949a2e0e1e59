export const MINUTE = 60_000
export const HOUR = 60 * MINUTE
export const DAY = 24 * HOUR

export const iso = (time: number): string => new Date(time).toISOString()

/** @example count(2, 'item') // '2 items' */
export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`

/** @example duration(3 * HOUR) // '3 h' */
export function duration(ms: number): string {
  if (ms < HOUR) return `${Math.floor(ms / MINUTE)} min`
  if (ms < 2 * DAY) return `${Math.floor(ms / HOUR)} h`
  return `${Math.floor(ms / DAY)} days`
}

/** @example ago('2027-01-02T09:00:00Z', now) // '3 h ago' */
export function ago(at: string, now: number): string {
  const ms = now - Date.parse(at)
  return ms < MINUTE ? 'just now' : `${duration(ms)} ago`
}

/** @example size(1_572_864) // '1.5 MiB' */
export function size(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(bytes, 1)) / 10))
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${['B', 'KiB', 'MiB', 'GiB'][power]}`
}

/** At most `most` characters, the last of which is an ellipsis if any were cut. */
export function shortened(text: string, most: number): string {
  if (text.length <= most) return text
  const characters = [...text.slice(0, 2 * most + 2)]
  return characters.length > most ? `${characters.slice(0, most - 1).join('')}…` : text
}

/** Like {@link shortened}, for a model, which is told in words that there was more. */
export const clipped = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most).toWellFormed()}… (cut)` : text

/** For sorting times and names. `localeCompare` would first load a collator, which takes a quarter of Node's start. */
export const compare = (a: string, b: string): number => Number(a > b) - Number(a < b)
