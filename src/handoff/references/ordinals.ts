/** Numbers that look like references and are not: places in some other list, colours and amounts. */

const COUNTED =
  /(?:\b(?:post|diary|entry|suspect|audit|finding|item|step|option|priority|prio|rule|phase|question|attempt|try|run|build|job|round|point|task|idea|goal|decision|hypothesis|theory|cause|lesson|learning|note|gotcha|risk|gap|blocker|comment|case|scenario|test|example|experiment|session|sprint|batch|wave|chapter|episode|part|section|page|line|row|slide|figure|table|day|week|level|rank|ranked|number|no|order|invoice|customer|user|slot|constraint|principle|invariant|requirement|criterion|recommendation|approach|candidate|iteration|version|milestone|adr|rfc|rfd|pep|cve|cwe|todo|fixme|faq|receipt|shipment|exercise|footnote|punkt|schritt|etape|paso|passo|punto|ponto)s?|\bpriorities|\b(?:our|my|is the)|[项項条條第])[ *]*$/i
const RANKED = /^ (?:priority|cause|suspect|reason|risk|concern|goal|rule|choice|spot|complaint|above|below)\b/i
const COLOUR =
  /colou?r|background|\bbg\b|\bhex\b|\b(?:fill|stroke|border|solid|accent|palette|gr[ae]y|black|white|blue|green|red|primary|theme|tint)\b/i
const COLOUR_BEFORE = new RegExp(`(?:${COLOUR.source})s?(?:[ :=(→]|\\b(?:to|from|is|of|as|be)\\b|#\\w+)*$`, 'i')
const AMOUNT =
  /^(?:[.,:]\d|%|-\d\d-| ?(?:of|out of) \d| (?:seconds?|minutes?|mins?|hours?|days?|weeks?|months?|years?|times|more|others?|new|files?|lines?|commits?|tests?|requests?|tokens?|refunds?|invoices?|certificates?|warnings?)\b)/i

/** Whether a bare `#12` counts or colours something, by the words on each side of it. */
export function isOrdinal(digits: string, before: string, after: string): boolean {
  if (digits.length === 6 || digits.length === 8) {
    if (COLOUR.test(before + after) || /^(\d\d)\1\1/.test(digits)) return true
  }
  if ((digits.length === 3 || digits.length === 4) && COLOUR_BEFORE.test(before)) return true
  // As a label, "TODO #41" names the issue to work on.
  if (digits.length > 1 && /^\W*(?:todo|fixme) $/i.test(before)) return false
  // "Test #412" at the start of an item is an order, and its number is far too high for a count.
  if (digits.length > 1 && /^\W*(?:test|audit|run|build|try|post|comment|note|rank) $/i.test(before)) return false
  return COUNTED.test(before) || (digits.length === 1 && RANKED.test(after))
}

/** "Task #45" is an issue in some teams, and a line of a plan in others. */
export const mayBeIssue = (digits: string, before: string): boolean =>
  digits.length > 1 &&
  /\w (?:test|comment) $|\b(?:task|item|blocker|goal|idea|decision|question|requirement|user|page|table|case)s? $/i.test(
    before,
  )

/** Whether the number in "issue 3 refunds" or "PR 2 of 5" is an amount. */
export const isAmount = (after: string): boolean => AMOUNT.test(after)

const ASIDE = /(\p{L}{0,40}) ?\(#(\d{1,2})\)/gu

/**
 * The numbers that an item writes as `(#2)` to point into a list of the hand-off's own.
 *
 * @param titles The first line of each other numbered item of its group, by number.
 */
export function pointersIn(text: string, titles: (number: string) => string | undefined): Set<string> {
  const asides = text.includes('(#') ? [...text.matchAll(ASIDE)] : []
  const numbers = asides.map(([, , number = '']) => number)
  const size = Number(/\b(\d\d?)[ -](?:issues|findings|items|points?|problems)\b/i.exec(text)?.[1] ?? 0)
  const enumerates =
    numbers.length >= 3 && (/\b(?:audit|findings)\b/i.test(text) || numbers.every((number) => Number(number) <= size))
  if (enumerates) return new Set(numbers)
  const echoes = asides.filter(
    ([, word = '', number = '']) => word.length > 3 && titles(number)?.toLowerCase().includes(word.toLowerCase()),
  )
  return new Set(echoes.map(([, , number = '']) => number))
}
