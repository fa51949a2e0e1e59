import { says } from '../lexicon/lexicon.ts'
import { wordsOf } from '../lexicon/words.ts'
import type { Spend } from '../limits.ts'
import { type ContentBlock, isSection, type OutlineNode, type Section } from '../markdown/outline.ts'
import type { RestPart, SectionPlace, SectionReading } from '../types.ts'
import type { Selection, WeighedSection } from './select.ts'
import { ENOUGH, ownScoreOf, SIGNS, scoreOf } from './signs.ts'

function placeOf(weighed: WeighedSection, source: string): SectionPlace {
  return { source, heading: weighed.section.name, path: weighed.path.slice(1, -1).map(({ name }) => name) }
}

function markdownOf(blocks: ContentBlock[]): string {
  const written = blocks.map(({ type, raw, quoted }, at) => {
    const isTight = type === 'item' && blocks[at - 1]?.type === 'item'
    return `${isTight ? '' : '\n'}${quoted ? raw.replace(/^/gm, '> ') : raw}`
  })
  return written.join('\n').trim()
}

const WORK_SIGNS = [SIGNS.next, SIGNS.plan, SIGNS.trouble, SIGNS.openBoxes, SIGNS.openHeading]

const mayHoldWork = ({ signs }: WeighedSection): boolean =>
  signs.some((sign) => WORK_SIGNS.includes(sign)) || ownScoreOf(signs) >= ENOUGH / 2

const NAMES = ['title', 'next', 'nextAlone', 'nextSession'] as const

const isMereName = (heading: string): boolean => NAMES.some((meaning) => says(meaning, wordsOf(heading), 'whole'))

/** All of a source that is not on the list, in the file's order. */
export function restOf(selection: Selection, source: string): RestPart[] {
  const listed = new Set<OutlineNode>(selection.entries.flatMap(({ partial, nodes }) => (partial ? [] : nodes)))
  const groups = new Set(selection.entries.map(({ path }) => path.at(-1)))
  const parts = selection.sections.map((weighed) => {
    const blocks = weighed.section.children.filter(
      (node): node is ContentBlock => !isSection(node) && !listed.has(node),
    )
    return { weighed, markdown: blocks.some(({ type }) => type !== 'rule') ? markdownOf(blocks) : '' }
  })
  const named = new Set(parts.flatMap(({ weighed, markdown }) => (markdown ? weighed.path : [])))

  /** A heading that is shown nowhere else is kept, unless it only names the file or the list. */
  const keepsHeading = (section: Section): boolean => {
    if (section.name === '' || listed.has(section) || groups.has(section) || named.has(section)) return false
    return !section.children.some(isSection) || !isMereName(section.name)
  }
  return parts
    .filter(({ weighed, markdown }) => markdown || keepsHeading(weighed.section))
    .map(({ weighed, markdown }) => ({
      ...placeOf(weighed, source),
      markdown,
      mayHoldWork: markdown !== '' && mayHoldWork(weighed),
    }))
}

function reasonsOf({ choice, signs, listed }: WeighedSection, recognised: boolean): string[] {
  if (choice) return [choice.reason]
  const reasons = signs.map(({ reason, weight }) => `${reason} (${weight > 0 ? '+' : ''}${weight})`)
  const score = scoreOf(signs)
  reasons.push(`score ${score}, of the ${ENOUGH} needed`)
  if (listed.length === 0 || score >= ENOUGH) return reasons
  return [...reasons, recognised ? 'only its lines that are marked as work are taken' : 'no section scores enough']
}

/** Why each section was taken or left. */
export function explainSections(
  { sections, entries, recognised }: Selection,
  source: string,
  spend: Spend,
): SectionReading[] {
  const holders = new Set(entries.flatMap(({ path }) => path))
  return sections
    .filter((weighed) => weighed.section.level > 0 || weighed.entries.length > 0)
    .map((weighed) => {
      const place = placeOf(weighed, source)
      spend('expanded', place.path.join('').length)
      const isGroup = holders.has(weighed.section) && weighed.taken
      return { ...place, taken: weighed.listed.length > 0 || isGroup, reasons: reasonsOf(weighed, recognised) }
    })
}
