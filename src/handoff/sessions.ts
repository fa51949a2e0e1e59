import { fold } from './headings.ts'

/** When a session took place, as far as its heading says. Each part sorts as a number. */
export interface Stamp {
  day?: number
  time?: number
  serial?: number
}

const MONTHS = [
  'jan|ene',
  'fe[bv]',
  'mar',
  'a[pbv]r',
  'ma[yi]',
  'jun|juin',
  'jul|juil',
  'aug|ago|aou',
  'se[pt]',
  'o[ck]t|out',
  'nov',
  'de[cz]|dic',
]
const MONTH = `(?:${MONTHS.join('|')})[a-z]{0,7}`
const DATES = [
  /(?<!\d)(?<year>20\d\d) ?[-/.年년] ?(?<month>\d\d?) ?[-/.月월] ?(?<day>\d\d?)(?!\d)/,
  /(?<![\d.])(?<day>\d\d?)\.(?<month>\d\d?)\.(?<year>20\d\d)/,
  new RegExp(`\\b(?<day>\\d\\d?)(?:st|nd|rd|th|\\.)? (?:de )?(?<month>${MONTH})\\.?,? (?:de )?(?<year>20\\d\\d)`),
  new RegExp(`\\b(?<month>${MONTH})\\.? (?<day>\\d\\d?)(?:st|nd|rd|th)?,? (?<year>20\\d\\d)`),
]

function dayOf(text: string): number | undefined {
  const { year, month = '', day } = DATES.map((date) => date.exec(text)).find(Boolean)?.groups ?? {}
  if (!year) return undefined
  const number = Number(month) || MONTHS.findIndex((name) => new RegExp(`^(?:${name})`).test(month)) + 1
  return Date.UTC(Number(year), number - 1, Number(day))
}

/** @example stampOf('Session 8, 2026-07-12 19:08') */
export function stampOf(heading: string): Stamp | undefined {
  const text = fold(heading)
  const day = dayOf(text)
  const serial = /(?:session|sitzung|sesion|sessao|セッション|세션) ?#?(\d{1,4})(?![\d./-]*[./-]\d)\b/.exec(text)?.[1]
  if (day === undefined && !serial) return undefined
  const [, hours, minutes] = /(?<![\d:])(\d\d?):(\d\d)/.exec(text) ?? []
  return {
    day,
    time: hours ? Number(hours) * 60 + Number(minutes) : undefined,
    serial: serial ? Number(serial) : undefined,
  }
}

/** Above zero if `a` is the later one, and zero if their headings do not tell. */
function compare(a: Stamp, b: Stamp): number {
  for (const part of ['day', 'time', 'serial'] as const) {
    const difference = (a[part] ?? Number.NaN) - (b[part] ?? Number.NaN)
    if (difference) return difference
  }
  return 0
}

/** The newest of a file's sessions. Of two on one day, the order of the others decides; failing that, both count. */
export function newestOf(stamps: Stamp[]): Set<Stamp> {
  const [first, last] = [stamps[0], stamps.at(-1)]
  if (!first || !last) return new Set()
  const latest = stamps.reduce((best, stamp) => (compare(stamp, best) > 0 ? stamp : best))
  const tied = stamps.filter((stamp) => compare(stamp, latest) >= 0)
  const order = compare(last, first)
  return new Set(order === 0 ? tied : order > 0 ? tied.slice(-1) : tied.slice(0, 1))
}
