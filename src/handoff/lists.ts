import { readBullet } from './blocks.ts'
import { bulletSection, type Entry, entriesOf } from './entries.ts'
import { kindOf, namesNextSession, wordsOf } from './headings.ts'
import { isSection, LABEL, leadOf, type Node, type Section, sectionOf } from './outline.ts'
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
  // A bullet among others, such as "- TODO: tidy up", is a label only in bold.
  if (node.type === 'item' && !/^\P{L}*(?:\*\*|__)/u.test(text)) return undefined
  let end = at + 1
  while (node.type === 'paragraph' && siblings[end]?.type === 'item') end++
  return sectionOf(lead.label, LABEL, siblings.slice(at, end))
}

const isAside = ({ kind }: Section): boolean => kind === 'finished' || kind === 'past' || kind === 'background'

function findLists(root: Section): List[] {
  const lists: List[] = []
  const tops = root.children.filter(isSection).filter(({ level }) => level < LABEL)
  const title = tops.length === 1 ? tops[0] : undefined
  let near: Stamp | undefined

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
      const parts = section.children.filter(isSection).filter(({ level }) => level < LABEL)
      const isDocument =
        section === title &&
        ((namesNextSession(section.name) && parts.some(isAside)) ||
          parts.filter(({ name }) => /session/i.test(name) && stampOf(name)).length > 1)
      const add = (entries: Entry[]): void => {
        if (entries.length > 0) lists.push({ entries, name: section.name, session, near: stamp ?? near, past })
      }
      if (section.kind === 'next' && !isDocument) {
        add(entriesOf(inner, ({ kind }) => section === title && kind === 'past'))
        continue
      }
      if (section.kind === 'next') add(entriesOf(inner, () => true).filter((entry) => entry.node.type === 'item'))
      near = stamp ?? near
      search(inner, stamp ?? session, past || (section.kind === 'past' && section !== title))
    }
  }
  search([root], undefined, false)
  return lists
}

/** The lists under a file's next-work headings: those that count, and those of its earlier sessions. */
export function listsOf(root: Section): { current: List[]; earlier: List[] } {
  const lists = findLists(root)
  const undated = ({ name }: List): string => wordsOf(name.replace(/\(.{0,80}\)|\d/g, ''))
  const uses = new Map<string, number>()
  for (const list of lists) uses.set(undated(list), (uses.get(undated(list)) ?? 0) + 1)
  const stamp = (list: List): Stamp | undefined =>
    list.session ?? (uses.get(undated(list)) === 1 ? undefined : list.near)

  const recent = lists.some(({ past }) => !past) ? lists.filter(({ past }) => !past) : lists
  const newest = newestOf([...new Set(recent.flatMap((list) => stamp(list) ?? []))])
  const current = new Set(recent.filter((list) => !stamp(list) || newest.has(stamp(list) as Stamp)))
  return { current: [...current], earlier: lists.filter((list) => !current.has(list)) }
}
