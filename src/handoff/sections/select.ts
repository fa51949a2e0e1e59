import { isPinned, isSection, type OutlineNode, type Section, sectionsIn } from '../markdown/outline.ts'
import type { Choice, Choices } from './choices.ts'
import { type Entry, entriesOf, hasOpenBox } from './entries.ts'
import { ENOUGH, ownScoreOf, SIGNS, type Sign, scoreOf } from './signs.ts'
import { straysOf } from './strays.ts'
import { carriesWork, holdsGroups, isTask, taskOf } from './tasks.ts'
import { toneOf } from './tone.ts'
import { type FileContext, fileContextOf, isInList, signBelow, weigh } from './weigh.ts'

/** What the reader made of one section. */
export interface WeighedSection {
  section: Section
  /** The way down to it from the file itself, with both ends. */
  path: Section[]
  signs: Sign[]
  choice?: Choice
  taken: boolean
  /** All that stands right under it. */
  entries: Entry[]
  /** What it gives to the list: some of those, or itself as one task. */
  listed: Entry[]
}

export interface Selection {
  sections: WeighedSection[]
  /** The list's entries, in the file's order. */
  entries: Entry[]
  /** The evidence was enough. Otherwise the entries are a guess. */
  recognised: boolean
  /** The newest session has no list, so an earlier one's is shown. */
  outdated: boolean
}

/** What a section inherits from the one above it. */
interface Inherited {
  sign?: Sign
  choice?: Choice
  holdsGroups?: boolean
}

const isBullet = ({ nodes }: Entry): boolean => nodes[0]?.type === 'item'

const soundsLikeWork = ({ nodes, text, number, checked }: Entry): boolean =>
  nodes[0]?.type !== 'paragraph' || number !== null || checked !== null || ['order', 'open'].includes(toneOf(text))

/** Signs that not even an open box can outweigh. */
const CLOSING = [SIGNS.earlierSession, SIGNS.notWork, SIGNS.underNotWork]

function listedOf(
  { section, signs, choice, taken, entries }: WeighedSection,
  above: Inherited,
  { frames }: FileContext,
): Entry[] {
  if (choice?.leftovers) return entries.filter((entry) => !entry.prose && (!entry.checked || hasOpenBox(entry)))
  if (choice) return taken ? entries : []
  if (signs.some((sign) => CLOSING.includes(sign)) && !taken) return []
  if (!taken) return straysOf(section, entries, isInList(above.sign))
  // Where no heading says that this is the list, a paragraph is more often about the work than a piece of it.
  const isNamed = isInList(above.sign) || (section.kind === 'next' && !frames.has(section))
  if (isNamed) return entries
  const isIntroduction = (entry: Entry): boolean =>
    frames.has(section) &&
    section.children.some(isSection) &&
    entry.nodes[0]?.type === 'paragraph' &&
    toneOf(entry.text) !== 'order'
  return entries.filter((entry) => soundsLikeWork(entry) && !isIntroduction(entry))
}

function choiceOf(section: Section, above: Inherited, choices: Choices, { earlier }: FileContext): Choice | undefined {
  const choice = choices.sections.get(section) ?? above.choice
  if (choice) return choice
  if (choices.exclusive && !isInList(above.sign)) return choices.exclusive
  return isPinned(section) && !earlier.has(section) ? { on: true, reason: 'it is marked as a group' } : undefined
}

/**
 * With no section to take, every list that is not finished work is better than nothing. In a report, which shows by
 * its background, only those with a sign of work are given, or failing that the others as notes.
 */
function guess(sections: WeighedSection[], { frames }: FileContext): Entry[] {
  const isClosed = (section: Section): boolean =>
    ['finished', 'past', 'notWork'].includes(section.kind) && !frames.has(section)
  const possible = sections.filter(
    ({ choice, path, entries }) => !choice && !path.some(isClosed) && entries.some(isBullet),
  )
  const isReport = sections.some(({ signs }) => signs.includes(SIGNS.background))
  const likely = isReport ? possible.filter(({ signs }) => ownScoreOf(signs) > 0) : possible
  const neutral = possible.filter(({ signs }) => ownScoreOf(signs) === 0)
  const best = [likely, neutral].find((some) => some.length > 0) ?? possible
  for (const weighed of best) {
    weighed.listed = weighed.entries.filter(isBullet).map((entry) => ({ ...entry, aside: likely.length === 0 }))
  }
  return sections.flatMap(({ listed }) => listed)
}

/** A section's own entries, and those of the sections in it, in the order in which they are written. */
function inFileOrder({ section, listed }: WeighedSection, entriesUnder: (inner: Section) => Entry[]): Entry[] {
  const byBlock = new Map<OutlineNode | undefined, Entry[]>(section.children.map((node) => [node, []]))
  for (const entry of listed) byBlock.get(entry.nodes[0])?.push(entry)
  return section.children.flatMap((node) => (isSection(node) ? entriesUnder(node) : (byBlock.get(node) ?? [])))
}

/** Weighs every section of a file, and gives the entries of those that are taken. */
export function select(root: Section, source: string, choices: Choices): Selection {
  const file = fileContextOf(root, source)
  const sections: WeighedSection[] = []

  function isOneTask(section: Section, above: Inherited): boolean {
    if (file.frames.has(section) || sectionsIn(section).some((inner) => choices.sections.has(inner))) return false
    const standsUnderWork = ((above.sign ?? file.sign)?.weight ?? 0) > 0
    return carriesWork(section) || (standsUnderWork && isTask(section, above.holdsGroups === true))
  }

  function visit(section: Section, outer: Section[], above: Inherited): Entry[] {
    const path = [...outer, section]
    const entries = entriesOf(path)
    const signs = weigh(section, entries, above.sign, file)
    const choice = choiceOf(section, above, choices, file)
    const taken = choice ? choice.on : scoreOf(signs) >= ENOUGH
    const weighed: WeighedSection = { section, path, signs, choice, taken, entries, listed: [] }
    sections.push(weighed)
    if (taken && !choice && isOneTask(section, above)) {
      weighed.listed = [taskOf(path)]
      return weighed.listed
    }
    weighed.listed = listedOf(weighed, above, file)

    const below: Inherited = { holdsGroups: holdsGroups(section) }
    if (choice?.inherited) below.choice = choice
    if (choice?.on) below.sign = isPinned(section) ? SIGNS.underNext : SIGNS.underChosen
    else if (!choice && !file.frames.has(section)) below.sign = signBelow(section, above.sign, taken)
    return inFileOrder(weighed, (inner) => visit(inner, path, below))
  }

  const entries = visit(root, [], {})
  const { outdated } = file
  if (entries.length === 0) return { sections, entries: guess(sections, file), recognised: false, outdated }
  // Session notes whose overview only points to another day's have no list.
  const recognised = !choices.exclusive || entries.some(({ prose }) => !prose)
  return { sections, entries, recognised, outdated }
}
