import { clausesOf, isOrder } from '../lexicon/headings.ts'
import { says } from '../lexicon/lexicon.ts'
import { countWords, fold, wordsOf } from '../lexicon/words.ts'
import { memoised } from '../memo.ts'

/**
 * How a line sounds: an `order` ("Add tests"), `open` ("The docs are still missing"), a `report` of what was done
 * ("Added tests"), a `rule` ("Never push to main"), or none of these.
 */
export type Tone = 'order' | 'open' | 'report' | 'rule' | 'plain'

export const TICK = /^[\s*]*[✅✔☑✓]/
const OPEN_MARK = /[⏳🚧⬜☐🔲🔜❌⚠]/u
/** Long enough for a paragraph, and short enough to keep the time linear. */
const MOST_SENTENCES = 12

export const splitSentences = (text: string): string[] => text.split(/[.!?;]\s|[。；！]|\n *[-*+] /, MOST_SENTENCES)

const soundsOpen = (text: string): boolean =>
  OPEN_MARK.test(text) || splitSentences(text).some((sentence) => says('open', wordsOf(sentence)))

/** "Done, but…": open words anywhere, or a hedge in the first sentence. */
export const soundsUnfinished = (text: string): boolean =>
  soundsOpen(text) || says('hedge', wordsOf(splitSentences(text)[0] ?? ''))

/** The order may follow a label ("Backend: add tests") or a condition ("Once it is green, deploy"). */
export function givesOrder(sentence: string): boolean {
  const text = fold(sentence).replace(/(?<=\w)\/(?=\w)/g, '')
  const [first = '', second = ''] = clausesOf(text)
  // "Commit: 1aff356" is a label.
  if (isOrder(first) && !(second && says('note', first, 'whole'))) return true
  return isOrder(second) && (/^[^,]*[:：—–→]|^[^,]* - /.test(text) || says('notYet', first, 'start'))
}

export const hasLaterOrder = (text: string): boolean => splitSentences(text).slice(1).some(givesOrder)

/** "Phase 2 complete", but not "once phase 2 is complete" or a long clause that happens to end so. */
const isStatusReport = (clause: string): boolean =>
  says('doneStatus', clause, 'end') && !says('notYet', clause) && countWords(clause) <= 6

export const toneOf = memoised((markdown): Tone => {
  // Code is a name, whatever words it holds.
  const text = markdown.slice(0, 2000).replace(/`[^`]*`/g, 'x')
  const [first = '', second = ''] = splitSentences(text)
  const start = wordsOf(first)
  if (says('prohibition', start, 'start') || says('prohibitionLast', start, 'end')) return 'rule'
  const reports =
    TICK.test(text) || /✅\s*$/.test(first) || says('report', wordsOf(first.replace(/(?<=\w)-(?=\w)/g, '')), 'start')
  // A label such as "Migration:" sounds like the first point under it.
  if (!reports && (givesOrder(first) || (/[:：][*_\s]*$/.test(first) && givesOrder(second)))) return 'order'
  if (soundsOpen(text)) return 'open'
  const saysDone = says('reportLast', start, 'end') || clausesOf(fold(first)).some(isStatusReport)
  return (reports || saysDone || first.includes('✅')) && !says('hedge', start) ? 'report' : 'plain'
})
