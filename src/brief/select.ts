import { OndeckError } from '../errors.ts'
import { oneLine } from '../text/terminal.ts'
import type { Item } from './types.ts'
import { headline, lineText } from './wording.ts'

const CANDIDATES_SHOWN = 10

/** Whether what names an item is its number on the list: `3` or `3.`. Longer runs of digits are ids or words. */
export const isItemNumber = (selector: string): boolean => /^\d{1,6}\.?$/.test(selector)

const folded = (text: string): string => text.normalize('NFKC').toLowerCase()

const WORD_CHARACTER = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]/u

/** Whether a word of the text starts with `word`: "test" is in "tests" and not in "latest", and "#4" is not in "#41". */
function holds(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    const startsInside = WORD_CHARACTER.test(word.charAt(0)) && WORD_CHARACTER.test(text.charAt(at - 1))
    const cutsNumber = /\d$/.test(word) && /\d/.test(text.charAt(at + word.length))
    if (!startsInside && !cutsNumber) return true
  }
  return false
}

const wordsIn = (selector: string): string[] => folded(selector).split(/\s+/)

/** Whether a text has all of a selector's words, in any order and case. */
export function holdsWords(text: string, selector: string): boolean {
  const searched = folded(text)
  return wordsIn(selector).every((word) => holds(searched, word))
}

/** An item that is just those words comes before those that have more. */
function itemsHolding(items: Item[], selector: string): Item[] {
  const textOf = ({ lines }: Item): string => lines.map(lineText).join('\n')
  const holding = items.filter((item) => holdsWords(textOf(item), selector))
  const whole = holding.filter((item) => folded(textOf(item)) === wordsIn(selector).join(' '))
  return whole.length ? whole : holding
}

function ambiguity(selector: string, found: Item[]): OndeckError {
  const candidates = found
    .slice(0, CANDIDATES_SHOWN)
    .map((item) => ({ id: item.id, position: item.position, text: oneLine(headline(item)) }))
  const named = candidates.map(({ position, text }) => `${position}. ${JSON.stringify(text)}`)
  if (found.length > named.length) named.push(`and ${found.length - named.length} more`)
  const message = `${JSON.stringify(selector)} fits ${found.length} items: ${named.join(', ')}. Give its number.`
  return new OndeckError('invalid', message, { candidates })
}

/**
 * The item that a number, an id or some words stand for. Where words fit several, those that are `likely` come first:
 * `done` means an open item, and `undo` a finished one.
 *
 * @throws {OndeckError} `invalid`, with `candidates` where several fit.
 * @example selectItem(brief.items, 'export fix', isOpen)
 */
export function selectItem(items: Item[], given: string, likely: (item: Item) => boolean = () => true): Item {
  const selector = given.trim()
  const byId = items.find(({ id }) => id === selector)
  if (byId) return byId

  if (isItemNumber(selector)) {
    const numbered = items.find(({ position }) => position === Number.parseInt(selector, 10))
    if (numbered) return numbered
    throw new OndeckError('invalid', `The list has no item number ${selector}. \`ondeck\` shows the numbers.`)
  }

  const work = items.filter(({ aside }) => !aside)
  const holding = selector ? itemsHolding(work, selector) : []
  const found = holding.some(likely) ? holding.filter(likely) : holding
  if (found.length > 1) throw ambiguity(selector, found)
  if (!found[0]) throw new OndeckError('invalid', `No item on the list holds ${JSON.stringify(selector)}.`)
  return found[0]
}
