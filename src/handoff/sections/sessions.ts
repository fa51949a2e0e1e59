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

const DUE =
  "by|due|until|till|before|deadline|target|eta|no later than|bis|fallig|frist|spatestens|vor|avant|d['’]ici|jusqu['’]au?|pour le|echeance|limite|antes|hasta|para el|plazo|vence|ate|prazo"
/** What may stand between such a word and its date. A name may not: "by Dana, 2026-07-12" dates a session. */
const FILLER =
  'date|on|by|the|end|of|eod|am|zum|dem|le|el|del?|do|o|dia|(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|[a-z]{3,7}(?:tag|woch|di)|lunes|martes|miercoles|jueves|viernes'
const DUE_BEFORE = new RegExp(
  `(?:\\b(?:${DUE})(?:\\W{1,3}(?:${FILLER})){0,4}|(?:截止|期限|期日|締め?切り?|最[迟遲晚]|마감|기한)(?:日期?|时间|時間|[于於到至はの일])?)[\\s:,.~]{0,3}$`,
)
const DUE_AFTER = /^[日일]? ?(?:まで|迄|[之以]?前|截止|締め?切|까지|마감|(?:deadline|due)\W*$)/

/** A date that work is due by says nothing of when its session was. */
function withoutDeadlines(heading: string): string {
  return DATES.reduce((text, date) => {
    let kept = ''
    let from = 0
    for (const { 0: written, index } of text.matchAll(new RegExp(date, 'g'))) {
      const end = index + written.length
      if (!DUE_BEFORE.test(text.slice(0, index)) && !DUE_AFTER.test(text.slice(end))) continue
      kept += text.slice(from, index)
      from = end
    }
    return kept + text.slice(from)
  }, heading)
}

function dayOf(text: string): number | undefined {
  const { year, month = '', day } = DATES.map((date) => date.exec(text)).find(Boolean)?.groups ?? {}
  if (!year) return undefined
  const number = Number(month) || MONTHS.findIndex((name) => new RegExp(`^(?:${name})`).test(month)) + 1
  return Date.UTC(Number(year), number - 1, Number(day))
}

/** @example stampOf('Session 8, 2026-07-12 19:08') */
export function stampOf(heading: string): Stamp | undefined {
  const text = withoutDeadlines(fold(heading))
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
