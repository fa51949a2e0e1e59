import type { Line } from '../handoff/types.ts'
import { dayNamed, wordsOf } from './day-words.ts'
import { localDay } from './days.ts'

/** Words that make the day after them a deadline. */
const LEADS = new Set(['by', 'before', 'due', 'deadline', 'expires', 'expiring', 'expiry', 'eod'])
/** Words that may stand between the lead and the day: "due on the 15th of March", "by end of day Friday". */
const FILLERS = new Set(['on', 'by', 'is', 'date', 'the', 'of', 'this', 'end', 'day', 'eod', 'noon'])
/** "Not before Friday" is the opposite of a deadline. */
const NEGATIONS = new Set(['not', 'never', "don't", 'don’t'])
/** Before a day that had passed, such a word tells of the past: "logs from before 1 March", "rows added by 1 March". */
const LOOKS_BACK = /^from$|ed$/
const MAY_HOLD_LEAD = new RegExp([...LEADS].join('|'), 'i')

/** A date with no year that passed longer ago than this is next year's. */
const DAYS_BACK = 60

function deadlinesIn(text: string, written: string): string[] {
  if (!MAY_HOLD_LEAD.test(text)) return []
  const words = wordsOf(text)
  const negated = words.findIndex((word) => NEGATIONS.has(word))
  return words.flatMap((lead, index) => {
    if (!LEADS.has(lead)) return []
    const following = words.slice(index + 1, index + 9).filter((word) => !FILLERS.has(word))
    const day = dayNamed(following, written, DAYS_BACK)
    if (!day) return []
    const looksBack = day < written && LOOKS_BACK.test(words[index - 1] ?? '')
    const isNegated = lead === 'before' && negated >= 0 && negated < index
    return looksBack || isNegated ? [] : day
  })
}

/**
 * The earliest day by which an item says that it is due. Words such as "Friday" count from when it was first written.
 *
 * @example deadlineOf([{ depth: 0, spans: ['Renew the certificate by Jan 15'] }], '2027-01-03T09:00:00Z') // '2027-01-15'
 */
export function deadlineOf(lines: Line[], writtenAt: string): string | undefined {
  const written = localDay(Date.parse(writtenAt))
  const prose = lines
    .filter(({ pre, marker }) => !pre && marker !== '[x]')
    .map(({ spans }) => spans.map((span) => (typeof span === 'string' ? span : span.strike ? ' ' : span.text)).join(''))
  return prose.flatMap((text) => deadlinesIn(text, written)).sort()[0]
}
