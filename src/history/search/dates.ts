import { DAY } from '../../text/phrases.ts'
import { MONTHS } from './vocabulary.ts'

/** From one time up to another. */
export type Period = [from: number, to: number]

const MONTH = `(?<month>${MONTHS.join('|')})`
const dayNamed = (group: string): string => String.raw`(?<${group}>\d{1,2})(?:st|nd|rd|th)?`
/** 7 May 2026, May 7th, 2026 and May 2026. */
const WRITTEN = new RegExp(
  String.raw`\b(?:${dayNamed('before')} (?:of )?)?${MONTH}(?: ${dayNamed('after')})?,? ?(?<year>\d{4})\b`,
)
const ISO = /\b\d{4}-\d\d-\d\d\b/

/** How many days back these reach. They are generous, since the user's time zone is not known. */
const DAYS_BACK: Record<string, number> = {
  today: 1,
  yesterday: 2,
  'this week': 7,
  'last week': 14,
  'this month': 31,
  'last month': 62,
}
const RELATIVE = new RegExp(String.raw`\b(?:${Object.keys(DAYS_BACK).join('|')})\b`)

/** The period that a question names, if any: "on 7 May 2026", "in May 2026", "2026-05-07", "yesterday". */
export function periodIn(query: string, now: number): Period | undefined {
  const text = query.toLowerCase()
  // Most queries have no year, and the pattern takes long to compile.
  const written = /\d{4}/.test(text) ? WRITTEN.exec(text)?.groups : undefined
  if (written) {
    const year = Number(written.year)
    const month = MONTHS.indexOf(written.month ?? '')
    const day = Number(written.before ?? written.after)
    if (!day) return [Date.UTC(year, month), Date.UTC(year, month + 1)]
    return [Date.UTC(year, month, day), Date.UTC(year, month, day + 1)]
  }
  const day = Date.parse(ISO.exec(text)?.[0] ?? '')
  if (day) return [day, day + DAY]
  const days = DAYS_BACK[RELATIVE.exec(text)?.[0] ?? '']
  return days ? [now - days * DAY, now] : undefined
}

/** 1 for a session that started in the period. The week after counts a little less: things are told afterwards. */
export function nearness([from, to]: Period, started: number): number {
  if (started < from || started >= to + 7 * DAY) return 0
  return started < to ? 1 : 0.75
}
