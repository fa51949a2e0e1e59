import { wordsOf } from '../lexicon/words.ts'
import { headingsUnder, type Section, sectionsIn } from '../markdown/outline.ts'
import { compareStamps, newestOf, type Stamp, stampOf } from './stamps.ts'
import { hasNextField } from './strays.ts'

/** One of the dated or numbered sessions that a file records. */
interface Session {
  stamp: Stamp
  sections: Section[]
}

export interface Sessions {
  /** The sections of earlier sessions and of archives, whose lists a newer one has replaced. */
  earlier: Set<Section>
  /** The newest session has no list, so an earlier one's counts. */
  outdated: boolean
}

const withInner = (section: Section): Section[] => [section, ...sectionsIn(section)]

const isWorkList = ({ kind, children }: Section): boolean => kind === 'next' && children.length > 0

const undated = ({ name }: Section): string => wordsOf(name.replace(/\(.{0,80}\)|\d/g, ''))

/** The sessions under a section, in the file's order. */
function sessionsIn(parent: Section, recurs: (list: Section) => boolean): Session[] {
  const sessions: Session[] = []
  /** Where all headings have one level, a session runs up to the next one's heading. */
  let flat: { session: Session; following: Section[] } | undefined
  for (const section of headingsUnder(parent)) {
    // A date in a list's own heading names a session only if there are more such lists.
    const stamp = section.kind !== 'next' || recurs(section) ? stampOf(section.name) : undefined
    const inner = section.kind === 'next' ? [] : sessionsIn(section, recurs)
    if (stamp && inner.length < 2) {
      const session = { stamp, sections: withInner(section) }
      sessions.push(session)
      flat = session.sections.some(isWorkList) ? undefined : { session, following: [] }
      continue
    }
    for (const session of inner) sessions.push(session)
    if (!flat) continue
    for (const part of withInner(section)) flat.following.push(part)
    if (flat.session.sections.some(isWorkList) || (isWorkList(section) && recurs(section))) {
      for (const part of flat.following.splice(0)) flat.session.sections.push(part)
    }
  }
  return sessions
}

/** Tells which parts of a file a newer session has replaced. */
export function sessionsOf(top: Section): Sessions {
  const all = sectionsIn(top)
  const lists = all.filter(isWorkList)
  const archived = new Set(all.filter(({ kind }) => kind === 'past').flatMap(withInner))
  const isAllArchived = lists.length > 0 && lists.every((list) => archived.has(list))
  const earlier = isAllArchived ? new Set<Section>() : archived

  const uses = new Map<string, number>()
  for (const name of lists.map(undated)) uses.set(name, (uses.get(name) ?? 0) + 1)
  const found = sessionsIn(top, (list) => (uses.get(undated(list)) ?? 0) > 1)
  const sessions = found.filter(({ sections }) => !earlier.has(sections[0] as Section))
  const dated = new Set(sessions.flatMap(({ sections }) => sections))
  const hasUndatedList = lists.some((list) => !dated.has(list) && !earlier.has(list))
  const withList = sessions.filter(({ sections }) => sections.some(isWorkList))
  // A log may end each session with a line, "Next: …", in place of a list.
  const listing = withList.length > 0 ? withList : sessions.filter(({ sections }) => sections.some(hasNextField))

  const newest = newestOf(sessions.map(({ stamp }) => stamp))
  // Beside a list that has no date, only the very newest session still counts.
  const current = hasUndatedList ? newest : newestOf(listing.map(({ stamp }) => stamp))
  const [latest] = current
  for (const { stamp, sections } of sessions) {
    if (!latest || current.has(stamp) || compareStamps(stamp, latest) > 0) continue
    for (const section of sections) earlier.add(section)
  }
  const newestHasNoList = current.size > 0 && [...current].every((stamp) => !newest.has(stamp))
  return { earlier, outdated: isAllArchived || newestHasNoList }
}
