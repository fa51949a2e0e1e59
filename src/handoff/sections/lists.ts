import { readBullet } from '../markdown/blocks.ts'
import { isSection, LABEL, leadOf, type Node, type Section, sectionOf } from '../markdown/outline.ts'
import { bulletSection, type Entry, entriesOf } from './entries.ts'
import { kindOf, namesNextSession, wordsOf } from './headings.ts'
import { newestOf, type Stamp, stampOf } from './sessions.ts'

/** What stands under one next-work heading or label. */
export interface List {
  entries: Entry[]
  name: string
  /** The dated session that it is part of. */
  session?: Stamp
  /** The date in its own heading, or of the last session above it: that counts only if the heading recurs. */
  near?: Stamp
  past: boolean
}

const NOTHING = /^[\W_]*(?:none|nothing|no\b|n\/a|keine?|aucune?|ningun|nenhum|无|無|なし|없음)/i

/** "**Next:** push main", as a paragraph or a bullet, and the list that follows such a paragraph. */
function fieldSection(siblings: Node[], at: number): Section | undefined {
  const node = siblings[at]
  if (node?.type !== 'item' && node?.type !== 'paragraph') return undefined
  const { text, checked } = node.type === 'item' ? readBullet(node.raw) : { text: node.raw, checked: null }
  const lead = checked === null ? leadOf(text) : undefined
  if (!lead?.rest.trim() || NOTHING.test(lead.rest) || kindOf(lead.label) !== 'next') return undefined
  // A bullet among others, such as "- TODO: tidy up", is a label only if it is short and bold.
  if (node.type === 'item' && (!/^\P{L}{0,6}(?:\*\*|__)/u.test(text) || lead.label.includes(','))) return undefined
  let end = at + 1
  while (node.type === 'paragraph' && siblings[end]?.type === 'item') end++
  return sectionOf(lead.label, LABEL, siblings.slice(at, end))
}

const partsOf = (section: Section): Section[] => section.children.filter(isSection).filter(({ level }) => level < LABEL)

const isAside = ({ kind }: Section): boolean => kind === 'finished' || kind === 'past' || kind === 'background'

/** The heading that all of a file stands under, if there is one. */
export function titleOf(root: Section): Section | undefined {
  const [first, second] = partsOf(root)
  return second ? undefined : first
}

/** Whether a title such as "Next session" or "TODO" heads a whole report, of which the list is one part. */
function isReport(title: Section): boolean {
  const parts = partsOf(title)
  const sessions = parts.filter(({ name }) => /session|^\W*20\d\d/i.test(name) && stampOf(name))
  return namesNextSession(title.name)
    ? parts.some(isAside) || sessions.length > 1
    : sessions.filter((session) => partsOf(session).length > 0).length > 1
}

type Dating = Pick<List, 'session' | 'near'>

function findLists(root: Section): { lists: List[]; sessions: Stamp[]; others: Map<Section, Dating> } {
  const others = new Map<Section, Dating>()
  const lists: List[] = []
  const sessions: Stamp[] = []
  const title = titleOf(root)

  const search = (path: Section[], session: Stamp | undefined, past: boolean): void => {
    const { children } = path.at(-1) as Section
    const taken = new Set<Node>()
    for (const [at, node] of children.entries()) {
      if (taken.has(node)) continue
      const section = isSection(node) ? node : (bulletSection(node) ?? fieldSection(children, at))
      if (!section) continue
      if (section !== node) for (const child of section.children) taken.add(child)
      const stamp = section === title || section.level >= LABEL ? undefined : stampOf(section.name)
      const inner = [...path, section]
      const add = (entries: Entry[]): void => {
        if (entries.length > 0)
          lists.push({ entries, name: section.name, session, near: stamp ?? sessions.at(-1), past })
      }
      if (section.kind === 'next' && !(section === title && isReport(title))) {
        add(entriesOf(inner, { skip: ({ kind }) => section === title && kind === 'past' }))
        continue
      }
      if (section.kind === 'next')
        add(entriesOf(inner, { skip: () => true }).filter((entry) => entry.node.type === 'item'))
      if (stamp) sessions.push(stamp)
      others.set(section, { session, near: sessions.at(-1) })
      search(inner, stamp ?? session, past || (section.kind === 'past' && section !== title))
    }
  }
  search([root], undefined, false)
  return { lists, sessions, others }
}

export interface Lists {
  current: List[]
  /** Those of earlier sessions. */
  earlier: List[]
  /** The file's newest session has no list, so `current` is an older one's. */
  outdated: boolean
  /** The other sections of earlier sessions. */
  superseded: Set<Section>
}

/** The lists under a file's next-work headings. */
export function listsOf(root: Section): Lists {
  const { lists, sessions, others } = findLists(root)
  const undated = ({ name }: List): string => wordsOf(name.replace(/\(.{0,80}\)|\d/g, ''))
  const uses = new Map<string, number>()
  for (const list of lists) uses.set(undated(list), (uses.get(undated(list)) ?? 0) + 1)
  const withList = new Set(lists.map(({ session }) => session))
  const stampFor = (list: List): Stamp | undefined =>
    list.session ?? (uses.get(undated(list)) !== 1 && !withList.has(list.near) ? list.near : undefined)

  const recent = lists.some(({ past }) => !past) ? lists.filter(({ past }) => !past) : lists
  const newest = newestOf([...new Set(recent.flatMap((list) => stampFor(list) ?? []))])
  const current = new Set(recent.filter((list) => !stampFor(list) || newest.has(stampFor(list) as Stamp)))
  const latest = newestOf(sessions)
  const earlier = lists.filter((list) => !current.has(list))
  // Where all headings have one level, a session runs up to the next one's heading.
  const flat = new Set(earlier.flatMap((list) => (list.session ? [] : (stampFor(list) ?? []))))
  const isSuperseded = ({ session, near }: Dating): boolean =>
    session ? !latest.has(session) && !newest.has(session) : near !== undefined && flat.has(near)
  return {
    current: [...current],
    earlier,
    superseded: new Set([...others].flatMap(([section, dating]) => (isSuperseded(dating) ? [section] : []))),
    outdated: [...current].every(({ session, past }) => past || (session && !latest.has(session))),
  }
}
