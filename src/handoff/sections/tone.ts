import { clausesOf, isOrder } from '../lexicon/headings.ts'
import { says } from '../lexicon/lexicon.ts'
import { fold, wordsOf } from '../lexicon/words.ts'

/**
 * How a line sounds: an `order` ("Add tests"), `open` ("The docs are still missing"), a `report` of what was done
 * ("Added tests"), a `rule` ("Never push to main"), or none of these.
 */
export type Tone = 'order' | 'open' | 'report' | 'rule' | 'plain'

export const TICK = /^[\s*]*[✅✔☑✓]/
const OPEN_MARK = /[⏳🚧⬜☐🔲🔜❌⚠]/u
/** Long enough for a paragraph, and short enough to keep the time linear. */
const MOST_SENTENCES = 12

export const sentencesOf = (text: string): string[] => text.split(/[.!?;]\s|[。；！]|\n *[-*+] /, MOST_SENTENCES)

export const soundsOpen = (text: string): boolean =>
  OPEN_MARK.test(text) || sentencesOf(text).some((sentence) => says('open', wordsOf(sentence)))

/** The first clause counts, and the second, since the first may be a label: "Backend: add tests". */
export const givesOrder = (sentence: string): boolean =>
  clausesOf(fold(sentence).replace(/(?<=\w)\/(?=\w)/g, ''))
    .slice(0, 2)
    .some(isOrder)

export function toneOf(markdown: string): Tone {
  // Code is a name, whatever words it holds.
  const text = markdown.slice(0, 2000).replace(/`[^`]*`/g, 'x')
  const [first = ''] = sentencesOf(text)
  const start = wordsOf(first)
  if (says('prohibition', start, 'start')) return 'rule'
  const reports = TICK.test(text) || says('report', start, 'start')
  if (!reports && givesOrder(first)) return 'order'
  if (soundsOpen(text)) return 'open'
  const saysDone = clausesOf(fold(first)).some((clause) => says('doneStatus', clause, 'end'))
  return reports || saysDone || first.includes('✅') ? 'report' : 'plain'
}
