import { endsAsBackground, namesWorkPlainly } from '../lexicon/headings.ts'
import { says } from '../lexicon/lexicon.ts'
import { wordsOf } from '../lexicon/words.ts'
import {
  type ContentBlock,
  descendants,
  headingsUnder,
  isMainList,
  type Section,
  sectionsIn,
} from '../markdown/outline.ts'
import { type Entry, hasBox, hasOpenBox } from './entries.ts'
import { type Sessions, sessionsOf } from './sessions.ts'
import { contentSigns, ENOUGH, fileSign, headingSigns, ownScoreOf, SIGNS, type Sign, scoreOf } from './signs.ts'
import { stepsUnder } from './tasks.ts'

/** What is known of a whole file before its sections are weighed. */
export interface FileContext extends Sessions {
  /** The file itself and the heading that all of it stands under, if there is one. They frame it, and are no lists. */
  frames: Set<Section>
  /** What its title or name tells. */
  sign?: Sign
  /** Some heading names its list. */
  namesList: boolean
  /** It has several boxes, ticked or not. */
  usesBoxes: boolean
  hasOpenBoxes: boolean
  /** The numbered headings that form a series of steps. */
  steps: Set<Section>
}

const SEVERAL = 3

function hasSeveral(items: ContentBlock[], counts: (item: ContentBlock) => boolean): boolean {
  let found = 0
  for (const item of items) {
    if (counts(item)) found++
    if (found === SEVERAL) return true
  }
  return false
}

export function fileContextOf(root: Section, source: string): FileContext {
  const [first, second] = headingsUnder(root)
  const title = !second && first && headingsUnder(first).length > 0 ? first : undefined
  const top = title ?? root
  const sessions = sessionsOf(top)
  const items = descendants(root).filter((node): node is ContentBlock => node.type === 'item')
  return {
    ...sessions,
    steps: new Set([root, ...sectionsIn(root)].flatMap(stepsUnder)),
    frames: new Set([root, top]),
    sign: fileSign(title, headingsUnder(top), source),
    namesList: sectionsIn(top).some((section) => isMainList(section) && !sessions.earlier.has(section)),
    usesBoxes: hasSeveral(items, hasBox),
    hasOpenBoxes: hasSeveral(items, ({ raw }) => raw.includes('[ ]')),
  }
}

/** The sign is that of a list's inner part. */
export const isInList = (above: Sign | undefined): boolean => above === SIGNS.underNext || above === SIGNS.underChosen

function placeSigns(section: Section, above: Sign | undefined, file: FileContext): Sign[] {
  if (file.earlier.has(section) && above !== SIGNS.underChosen) return [SIGNS.earlierSession]
  // An explicit heading is not weakened by the one above it: "Completed" may end with "Remaining".
  if (section.kind === 'next') {
    const isOverruled =
      above === SIGNS.underNotWork || (above === SIGNS.underFinished && !namesWorkPlainly(section.name))
    return isOverruled ? [above] : []
  }
  if (above && isInList(above)) return [above]
  const fileCounts = !above || above.weight > 0
  const lacksBoxes = file.usesBoxes && !section.children.some(hasBox)
  const needsList = !file.namesList && !file.hasOpenBoxes && file.sign !== SIGNS.listFile
  return [
    above,
    fileCounts && file.sign,
    needsList && SIGNS.noOtherList,
    lacksBoxes && file.sign === SIGNS.listFile && SIGNS.noBoxes,
  ].filter((sign) => typeof sign === 'object')
}

/** The signs that others among them explain away. */
function excusedAmong(signs: Sign[], { name }: Section): Sign[] {
  const has = (sign: Sign): boolean => signs.includes(sign)
  const inList = signs.some(isInList)
  const excused: Sign[] = []
  // Inside a list, a paragraph may well be work, and an open box is work even under "Done".
  if (inList || has(SIGNS.next)) excused.push(SIGNS.noList, SIGNS.links)
  // There, "Status light repair" is about a repair, and only the likes of "Context" and "Key files" are background.
  if (inList && has(SIGNS.background) && !endsAsBackground(name)) excused.push(SIGNS.background)
  if (inList && has(SIGNS.openBoxes)) excused.push(SIGNS.onlyFinished, SIGNS.doneStatus)
  // A prompt for the next session repeats the list, unless it is the only one.
  if (has(SIGNS.noOtherList) && has(SIGNS.nextSession)) excused.push(SIGNS.background, SIGNS.noList)
  if (has(SIGNS.noOtherList) && has(SIGNS.resume)) excused.push(SIGNS.background)
  // Notes on taking the work up again are work too, if they are a list of orders.
  const listsOrders = has(SIGNS.orders) && !has(SIGNS.noList)
  if (listsOrders && (inList || has(SIGNS.nextSession) || has(SIGNS.resume))) excused.push(SIGNS.background)
  return excused
}

/**
 * All the evidence on whether what stands right under a section is next work.
 *
 * @param above What the sections above it tell.
 */
export function weigh(section: Section, entries: Entry[], above: Sign | undefined, file: FileContext): Sign[] {
  const heading = file.frames.has(section) && section.kind !== 'next' ? [] : headingSigns(section)
  const place = placeSigns(section, above, file)
  const isClosed = scoreOf(heading) <= -ENOUGH && scoreOf(place) < ENOUGH && !file.steps.has(section)
  // Finding the tone of its lines takes most of the time, and only an open box could outweigh such a heading or place.
  const isSettled = (isClosed || scoreOf(place) <= SIGNS.underNotWork.weight) && !entries.some(hasOpenBox)
  const content = isSettled ? [] : contentSigns(section, entries)
  const isStep = file.steps.has(section) && ownScoreOf(place) > 0
  const signs = [...heading, ...content, ...place, ...(isStep ? [SIGNS.inSeries] : [])]
  const excused = excusedAmong(signs, section)
  return signs.filter((sign) => !excused.includes(sign))
}

const BY_KIND = {
  next: SIGNS.underNext,
  finished: SIGNS.underFinished,
  past: SIGNS.underFinished,
  notWork: SIGNS.underNotWork,
  background: SIGNS.underBackground,
}

/** What a section tells of those under it. */
export function signBelow({ name, kind }: Section, above: Sign | undefined, taken: boolean): Sign | undefined {
  if (isInList(above) && (taken || kind === 'other')) return above
  if (kind === 'next' && !taken) return above
  if (kind !== 'other') return BY_KIND[kind]
  return says('plan', wordsOf(name)) ? SIGNS.underPlan : above
}
