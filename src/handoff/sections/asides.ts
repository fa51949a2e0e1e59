import { clausesOf, kindOf } from '../lexicon/headings.ts'
import { says, without } from '../lexicon/lexicon.ts'
import { countWords, fold, wordsOf } from '../lexicon/words.ts'
import { endsInColon } from '../markdown/blocks.ts'
import {
  isHeading,
  isMainList,
  isPinned,
  isSection,
  leadOf,
  type OutlineNode,
  type Section,
} from '../markdown/outline.ts'
import { NOTE_MARK } from '../write.ts'
import type { Entry } from './entries.ts'
import { givesOrder, hasLaterOrder, soundsUnfinished, splitSentences, toneOf } from './tone.ts'

const HAS_LIST = /\n *(?:[-*+]|\d+[.)]) /

/** "None.", "Blockers: none" or "No open questions", with no work after it. */
export function saysNothing(text: string): boolean {
  const lead = leadOf(text)
  const said = lead && kindOf(lead.label) === 'next' ? lead.rest : text
  const [clause = ''] = clausesOf(fold(splitSentences(said)[0] ?? '').replace(/(?<=.)\(.*|(?<=n)\/(?=a)/g, ' '))
  const namesNoWork = says('none', clause, 'start') && without('noneOf', without('none', clause, 'start')) === ''
  return (namesNoWork || says('nothing', clause, 'whole')) && !hasLaterOrder(said) && !/\b(?:but|except)\b/.test(said)
}

/** Whether a bullet or paragraph is a note by its own words. */
function isNote(text: string): boolean {
  if (saysNothing(text)) return true
  if (hasLaterOrder(text)) return false
  const lead = leadOf(text)
  const label = wordsOf(lead?.label ?? '')
  const isRemark = says('note', label, 'whole') || says('note', without('qualifier', label), 'whole')
  if (lead && isRemark) return !givesOrder(lead.rest) && !soundsUnfinished(lead.rest)
  if (lead && says('finished', label, 'whole')) return !soundsUnfinished(lead.rest)
  const tone = toneOf(text)
  if (tone === 'rule') return !/\bforget\b/i.test(text) && !HAS_LIST.test(text)
  // "Updated docs" may be a wish, so a report must be a sentence of some length.
  return tone === 'report' && countWords(wordsOf(text)) > 2 && !HAS_LIST.test(text)
}

/** "[ ] Security review: N/A (no code changed)" */
function isWaived({ checked, text }: Entry): boolean {
  const lead = checked === false && !text.includes('\n') && leadOf(text)
  if (!lead) return false
  const withoutRemark = lead.rest.slice(0, 100).replace(/\(.*| [—–-] .*/, '')
  return says('notApplicable', wordsOf(withoutRemark), 'whole')
}

/**
 * Whether an item is a note inside the list, and not work. What has a number or a box is work, unless it says
 * that there is none.
 *
 * @param prose It counts as a plain paragraph.
 * @param besideList It is a paragraph in a section that also has a list, which it may only introduce or explain.
 */
function isAside(entry: Entry, prose: boolean, besideList: boolean): boolean {
  const { text, number, checked, nodes } = entry
  if (isWaived(entry)) return true
  if (checked !== null || text.includes('[ ]')) return false
  if (number !== null || nodes[0]?.type === 'table') return saysNothing(text)
  if (isNote(text)) return true
  if (!prose || /^(?:```|~~~)/.test(text)) return false
  const lead = leadOf(text)
  if (lead?.rest.trim() && kindOf(lead.label) === 'next') return false
  if (besideList && nodes.some((node) => 'quoted' in node && node.quoted)) return true
  const tone = toneOf(text)
  if (tone === 'order' || hasLaterOrder(text)) return false
  return besideList && (tone !== 'open' || endsInColon(text))
}

const isListLabel = (node: OutlineNode): boolean => isSection(node) && !isHeading(node) && isMainList(node)

/** Tells, for each entry, whether it is a note. An entry loses its note mark. */
export function withAsides(entries: Entry[]): Entry[] {
  const ownSection = ({ path }: Entry): Section => path.at(-1) as Section
  const listing = new Set(entries.filter(({ prose }) => !prose).flatMap(({ path }) => path))
  const aboveList = new Set([...listing].filter(({ children }) => children.some(isListLabel)))
  return entries.map((entry) => {
    // A paragraph with a bold label is usually an item, but above "Next actions:" it only sets the scene.
    const isField = entry.nodes[0]?.type === 'paragraph' && /^\*\*[^*]*(?::|\*\*:)/.test(entry.text)
    const prose = entry.prose || (isField && aboveList.has(ownSection(entry)))
    const besideList = listing.has(ownSection(entry)) && !isPinned(ownSection(entry))
    const text = entry.text.replace(` ${NOTE_MARK}`, '')
    const isMarked = text !== entry.text
    return { ...entry, text, aside: entry.aside || isMarked || isAside(entry, prose, besideList) }
  })
}
