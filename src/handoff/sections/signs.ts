import { hasDoneStatus, isNumbered, kindOf, saysOnlyFinished } from '../lexicon/headings.ts'
import { says } from '../lexicon/lexicon.ts'
import { wordsOf } from '../lexicon/words.ts'
import { isHeading, isMainList, isSection, leadOf, type Section } from '../markdown/outline.ts'
import { isDoneStatus, isOpenStatus } from '../markdown/rows.ts'
import { type Entry, hasOpenBox, isList } from './entries.ts'
import { isTask } from './tasks.ts'
import { givesOrder, type Tone, toneOf } from './tone.ts'

/** A piece of evidence that a section holds next work or, with a weight below zero, that it does not. */
export interface Sign {
  reason: string
  weight: number
}

/** A section whose signs add up to this is taken onto the list. */
export const ENOUGH = 4

const sign = (weight: number, reason: string): Sign => ({ reason, weight })

/** Every sign that the reader weighs. */
export const SIGNS = {
  next: sign(7, 'its heading names next work'),
  finished: sign(-6, 'its heading names finished work'),
  onlyFinished: sign(-12, 'its heading names nothing but finished work'),
  past: sign(-12, 'its heading names an earlier session'),
  notWork: sign(-9, 'its heading names what is not to be done now'),
  background: sign(-4, 'its heading names background'),
  nextSession: sign(3, 'its heading speaks of the next session'),
  resume: sign(3, 'its heading speaks of resuming'),
  plan: sign(2, 'its heading speaks of plans'),
  trouble: sign(2, 'its heading speaks of trouble'),
  orderHeading: sign(1, 'its heading is an order'),
  numberedOrder: sign(1, 'it is a numbered step'),
  openHeading: sign(2, 'its heading has an open status'),

  underChosen: sign(11, 'it stands under a section that was chosen'),
  underNext: sign(7, 'it stands under next work'),
  underPlan: sign(2, 'it stands under plans'),
  underBackground: sign(-1, 'it stands under background'),
  underFinished: sign(-4, 'it stands under finished work'),
  underNotWork: sign(-9, 'it stands under what is not to be done now'),
  inSeries: sign(4, 'it is one of a series of steps'),
  listFile: sign(5, 'the file is titled as a list of work'),
  planFile: sign(2, 'the file is about what comes next'),
  planTitle: sign(1, 'the file is titled as a plan'),
  noOtherList: sign(2, 'no heading in the file names a list'),
  noBoxes: sign(-2, 'the file keeps its work in boxes, and it has none'),
  earlierSession: sign(-20, 'a newer session in the file has the list'),

  openBoxes: sign(4, 'it has open boxes'),
  orders: sign(2, 'it gives orders'),
  openWords: sign(1, 'it speaks of unfinished things'),
  references: sign(1, 'its items name issues or pull requests'),
  nextInside: sign(2, 'a label in it names next work'),
  openStatus: sign(2, 'it gives its status as open'),
  doneStatus: sign(-8, 'it gives its status as finished'),
  links: sign(-2, 'it only lists files or links'),
  reports: sign(-3, 'it reports what was done'),
  rules: sign(-2, 'it lays down rules'),
  noList: sign(-2, 'it has no list'),
}

export const scoreOf = (signs: Sign[]): number => signs.reduce((sum, { weight }) => sum + weight, 0)

/** Without the sign that every section of a file with no list has. */
export const ownScoreOf = (signs: Sign[]): number => scoreOf(signs.filter((sign) => sign !== SIGNS.noOtherList))

const OPEN_STATUS = /[⏳🚧⬜🔲🔜]/u

export function headingSigns({ name, kind }: Section): Sign[] {
  if (kind === 'finished' && (saysOnlyFinished(name) || hasDoneStatus(name))) return [SIGNS.onlyFinished]
  if (kind !== 'other' && kind !== 'background') return [SIGNS[kind]]
  const words = wordsOf(name)
  const isOrder = kind === 'other' && givesOrder(name)
  return [
    kind === 'background' && SIGNS.background,
    kind === 'background' && says('nextSession', words) && SIGNS.nextSession,
    says('resume', words) && !says('nextSession', words) && SIGNS.resume,
    // In "Roadmap context", the last word names what it is.
    says('plan', words) && !says('background', words, 'end') && SIGNS.plan,
    says('trouble', words) && SIGNS.trouble,
    isOrder && SIGNS.orderHeading,
    isOrder && isNumbered(name) && SIGNS.numberedOrder,
    (OPEN_STATUS.test(name) || says('openStatus', words, 'end')) && SIGNS.openHeading,
  ].filter((found) => found !== false)
}

/** So many entries tell what a section is like. */
const SAMPLE = 12

/** What a line such as "Status: done" at the top of a section says. */
function statusSign(entries: Entry[]): Sign | false {
  const lead = entries
    .slice(0, 3)
    .map(({ text }) => leadOf(text))
    .find((found) => found && says('statusColumn', wordsOf(found.label), 'whole'))
  const status = lead?.rest.trim().split('\n')[0] ?? ''
  if (isDoneStatus(status)) return SIGNS.doneStatus
  return isOpenStatus(status, 'start') && SIGNS.openStatus
}

/** "[Guide](docs/guide.md)" or "Plan: `plan.md`". */
const LINK = /^(?:[^:\n]{1,40}:\** )?(?:\[[^\]\n]*\]\((?![^)]*\/(?:issues|pull)\/)|`[^`\n]*\.md`)/

export function contentSigns(section: Section, entries: Entry[]): Sign[] {
  const listed = entries.filter(({ nodes: [first] }) => first && isList(first))
  const sample = (listed.length > 0 ? listed : entries).slice(0, SAMPLE)
  const tones = sample.map(({ checked, text }): Tone => (checked ? 'report' : toneOf(text)))
  const isHalf = (count: number): boolean => count > 0 && 2 * count >= sample.length
  const mostly = (...wanted: Tone[]): boolean => isHalf(tones.filter((tone) => wanted.includes(tone)).length)
  const hasOpenBoxes = entries.some(hasOpenBox)
  const hasWorkLabel = section.children
    .filter(isSection)
    .some((inner) => !isHeading(inner) && (inner.kind === 'next' || says('plan', wordsOf(inner.name))))
  const isNumberedTask = isNumbered(section.name) && isTask(section, false)
  return [
    hasOpenBoxes && SIGNS.openBoxes,
    mostly('order') && SIGNS.orders,
    !mostly('order') && mostly('order', 'open') && SIGNS.openWords,
    listed.length > 0 &&
      mostly('order', 'open') &&
      isHalf(sample.filter(({ text }) => /#\d/.test(text)).length) &&
      SIGNS.references,
    isNumberedTask && hasWorkLabel && SIGNS.nextInside,
    section.kind === 'other' && statusSign(entries),
    !mostly('order', 'open') && isHalf(sample.filter(({ text }) => LINK.test(text)).length) && SIGNS.links,
    mostly('report') && !hasOpenBoxes && SIGNS.reports,
    mostly('rule') && SIGNS.rules,
    listed.length === 0 && !isNumberedTask && SIGNS.noList,
  ].filter((found) => found !== false)
}

/**
 * What a file's title or name tells of all its sections. "TODO" heads a list. "Next steps" may head a whole report,
 * which shows by its other parts.
 */
export function fileSign(title: Section | undefined, parts: Section[], source: string): Sign | undefined {
  const fileName = source.replace(/^.*[\\/]|\.\w+$/g, '').replace(/[_-]/g, ' ')
  const names = [title?.name ?? '', fileName].filter((name) => kindOf(name) === 'next').map(wordsOf)
  if (names.length === 0) return says('plan', wordsOf(title?.name ?? ''), 'end') ? SIGNS.planTitle : undefined
  const namedParts = parts.filter(({ kind }) => kind !== 'other').length
  if (names.some((name) => /\bto ?dos?\b/.test(name))) return parts.some(isMainList) ? SIGNS.planFile : SIGNS.listFile
  const allowed = title?.kind === 'next' && !says('nextSession', wordsOf(title.name)) ? 1 : 0
  return namedParts > allowed ? SIGNS.planFile : SIGNS.listFile
}
