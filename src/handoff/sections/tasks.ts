import { isMarkedFinished, isNumbered, kindOf, saysOnlyFinished } from '../lexicon/headings.ts'
import { says, without } from '../lexicon/lexicon.ts'
import { countWords, wordsOf } from '../lexicon/words.ts'
import { readBullet, unmark } from '../markdown/blocks.ts'
import {
  descendants,
  headingsUnder,
  isHeading,
  isPinned,
  isSection,
  leadOf,
  type OutlineNode,
  type Section,
} from '../markdown/outline.ts'
import { saysNothing } from './asides.ts'
import { type Entry, hasBox, isList } from './entries.ts'
import { givesOrder, toneOf } from './tone.ts'

const hasList = (section: Section): boolean => section.children.some(isList)

export const holdsGroups = ({ children }: Section): boolean =>
  children.some((node) => isSection(node) && !isNumbered(node.name) && hasList(node))

/**
 * The numbered headings under a section, if they are steps of work and not the chapters of a report. A word in one of
 * them, as in "2. Environment variables", then counts for less than its place among the others.
 */
export function stepsUnder(section: Section): Section[] {
  const numbered = headingsUnder(section).filter(({ name }) => isNumbered(name))
  const open = numbered.filter(({ name }) => !isMarkedFinished(name) && !saysOnlyFinished(name))
  const isStep = ({ name, kind }: Section): boolean =>
    givesOrder(name) || says('step', wordsOf(name), 'start') || (section.kind === 'next' && kind === 'other')
  return numbered.length >= 3 && 3 * open.filter(isStep).length >= open.length ? open : []
}

/** It has words of its own, unlike "high priority" or a date. */
function isSpecific(name: string): boolean {
  const words = wordsOf(name.replace(/\(.{0,80}\)|\d/g, ''))
  return countWords(words) > 2 && kindOf(name) === 'other' && !says('plan', words)
}

/** A next-work heading that is itself the work: "Next: migrate the plugins". */
export function carriesWork(section: Section): boolean {
  if (section.kind !== 'next' || section.children.some((node) => isSection(node) || isList(node))) return false
  const work = leadOf(section.name)?.rest.trim() ?? ''
  return section.children.length === 0 ? work !== '' : toneOf(work) === 'order' || isSpecific(work)
}

function labelOf(node: OutlineNode): string | undefined {
  return leadOf(isSection(node) ? `${node.name.replace(/[:：]$/, '')}:` : node.raw.replace(/^[-*+] /, ''))?.label
}

/** Its lines are a form's fields, such as "**Why:** …" and "Effort: 2 days". */
function hasDetails({ children }: Section): boolean {
  const labels = children.filter(({ type }) => type !== 'rule' && type !== 'code').map(labelOf)
  const details = labels.filter((label) => label && says('detail', wordsOf(label), 'whole'))
  const startsForm = details[0] !== undefined && details[0] === labels[0] && labels.every(Boolean)
  return details.length >= 2 || (startsForm && labels.length >= 2)
}

/** "#18: the page is blank", or a heading above a text whose list, if it has one, gives details and not orders. */
function isWriteUp({ name, children }: Section): boolean {
  if (/^\W{0,4}#\d+ ?[—–:-]/.test(name)) return true
  if (children[0]?.type !== 'paragraph') return false
  if (countWords(wordsOf(name)) > 4 && children.filter(({ type }) => type === 'paragraph').length > 1) return true
  const standsAlone = (node: OutlineNode): boolean =>
    node.type === 'table' || (node.type === 'item' && toneOf(readBullet(node.raw).text) === 'order')
  return isSpecific(name) && !children.some(standsAlone)
}

/** Its points each start with an issue or pull request of their own, and can be finished one by one. */
function listsReferences({ children }: Section): boolean {
  const points = children.flatMap((node) => (node.type === 'item' ? readBullet(node.raw).text : []))
  return points.length >= 2 && points.every((text) => /^[*[]*(?:PR |issue )?[\w./-]{0,140}#\d/i.test(text))
}

/** Boxes are work of their own, but for those under a label such as "Success criteria". */
const holdsBoxes = ({ children }: Section): boolean =>
  children.some((node) => (isSection(node) ? node.kind !== 'notWork' && holdsBoxes(node) : hasBox(node)))

/** A heading that only sorts its items, such as "2. High priority" or "Next steps". */
function namesGroup({ name, kind }: Section): boolean {
  const words = wordsOf(name)
  const isShort = countWords(words) <= 4
  return (
    (kind === 'next' && !givesOrder(name) && countWords(words) <= 6) ||
    (isShort && !(isNumbered(name) && givesOrder(name)) && (says('plan', words) || says('trouble', words, 'end')))
  )
}

/**
 * Whether a sub-heading or label is one piece of work with its details, and not the name of a group.
 *
 * @param amongGroups Some of the sections beside it are plain groups.
 */
export function isTask(section: Section, amongGroups: boolean): boolean {
  const inside = descendants(section)
  const holdsTasks = inside.some((node) => isSection(node) && isNumbered(node.name))
  if (isPinned(section) || holdsTasks || holdsBoxes(section)) return false
  const [first] = section.children
  if (listsReferences(section) || (first?.type === 'table' && !isNumbered(section.name))) return false
  if (first && !isSection(first) && saysNothing(first.raw)) return false
  if (hasDetails(section)) {
    return section.kind !== 'next' || !namesGroup(section) || isSpecific(without('next', wordsOf(section.name)))
  }
  if (isNumbered(section.name)) return !namesGroup(section) || (section.kind !== 'next' && !inside.some(isList))
  if (section.kind === 'next') return false
  if (!namesGroup(section) && !inside.filter(isSection).some(isHeading) && isWriteUp(section)) return true
  // "Fix the export" is a task, but "Test coverage" is a topic.
  const isSentence = countWords(wordsOf(section.name)) > 2 && givesOrder(section.name)
  if (isSentence && !namesGroup(section) && !/[:：]$/.test(section.name)) return true
  if (hasList(section)) return false
  if (inside.filter(isSection).some((inner) => isHeading(inner) || !/[:：]$/.test(inner.name))) return false
  return inside.length > 0 || !amongGroups || !isHeading(section)
}

/** The last section of `path`, with all that is under it, as one entry. */
export function taskOf(path: Section[]): Entry {
  const section = path.at(-1) as Section
  const nodes = descendants(section).filter(({ type }) => type !== 'rule')
  let markdown = section.title
  for (const [at, node] of nodes.entries()) {
    markdown += node.type === 'item' && nodes[at - 1]?.type === 'item' ? '\n' : '\n\n'
    markdown += isSection(node) ? `${isHeading(node) ? '#### ' : ''}${node.title}` : node.raw
  }
  return { ...unmark(markdown), prose: false, path: path.slice(0, -1), nodes: [section, ...nodes] }
}
