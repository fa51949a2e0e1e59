import { blocksOf, type Marked, readBullet, unmark } from '../markdown/blocks.ts'
import {
  descendants,
  isPinned,
  isSection,
  LABEL,
  leadOf,
  type Node,
  type Section,
  sectionOf,
} from '../markdown/outline.ts'
import { rowsOf } from '../markdown/rows.ts'
import { isNumbered, kindOf, saysOnlyFinished } from './headings.ts'

/** An item as it was found: its Markdown, not yet parsed. */
export interface Entry extends Marked {
  prose: boolean
  /** The headings and labels above it, outermost first. */
  path: Section[]
  /** What it was made from, so that what was left out can be told. */
  node: Node
}

const hasList = (section: Section): boolean =>
  section.children.some((node) => node.type === 'item' || node.type === 'table')

export const hasBox = (node: Node): boolean => node.type === 'item' && readBullet(node.raw).checked !== null

/** A bullet that is only a next-work label, such as "- **Next actions:**", heads the list nested in it. */
export function bulletSection(node: Node): Section | undefined {
  if (node.type !== 'item') return undefined
  const { text, checked, number } = readBullet(node.raw)
  const lead = checked === null && number === null ? leadOf(text) : undefined
  if (!lead || !/^\n+ *(?:[-*+]|\d+[.)]) /.test(lead.rest) || kindOf(lead.label) !== 'next') return undefined
  const blocks = blocksOf(lead.rest, {}).map(
    (block): Node => (block.type === 'heading' ? { type: 'paragraph', raw: block.raw } : block),
  )
  return sectionOf(lead.label, LABEL, blocks)
}

/** Whether a sub-heading or label is one piece of work with its details, or the name of a group. */
function isItem(section: Section, amongGroups: boolean): boolean {
  const inside = descendants(section)
  if (inside.some(hasBox)) return false
  if (isNumbered(section.name)) return section.kind !== 'next' || !hasList(section) || section.name.length > 25
  if (section.kind === 'next' || hasList(section)) return false
  if (inside.some((node) => isSection(node) && (node.level < LABEL || !/[:：]$/.test(node.name)))) return false
  return inside.length > 0 || !amongGroups || section.level >= LABEL
}

function markdownOf(section: Section): string {
  let markdown = section.title
  let previous: Node | undefined
  for (const node of descendants(section)) {
    if (node.type === 'rule') continue
    markdown += node.type === 'item' && previous?.type === 'item' ? '\n' : '\n\n'
    markdown += isSection(node) ? `${node.level < LABEL ? '#### ' : ''}${node.title}` : node.raw
    previous = node
  }
  return markdown
}

const FOOTER = /^.{0,40}\b(?:drafted|generated|written|updated)(?: by| with| on|:)/i

interface Rules {
  /** Picks sub-sections to pass over. */
  skip?(section: Section): boolean
  /** Every sub-heading names a group, even "Done". */
  allGroups?: boolean
}

const isFinishedWork = (section: Section): boolean =>
  saysOnlyFinished(section.name) && !descendants(section).some((node) => node.type === 'item' && /\[ \]/.test(node.raw))

/** Every item under the last section of `path`. */
export function entriesOf(path: Section[], { skip, allGroups }: Rules = {}): Entry[] {
  const entries: Entry[] = []
  const collect = (above: Section[]): void => {
    const { children } = above.at(-1) as Section
    const amongGroups = children.some((node) => isSection(node) && !isNumbered(node.name) && hasList(node))
    const closing = children.at(-2)?.type === 'rule' ? children.at(-1) : undefined
    const footer = closing?.type === 'paragraph' && FOOTER.test(closing.raw) ? closing : undefined
    for (const node of children) {
      const add = (marked: Marked, prose = false): void => {
        if (marked.text) entries.push({ ...marked, prose, path: above, node })
      }
      const section = isSection(node) ? node : bulletSection(node)
      const last = entries.at(-1)
      if (section) {
        const isGroup = isPinned(section) || (allGroups && section.level < LABEL)
        if (!isGroup && (isFinishedWork(section) || skip?.(section))) continue
        if (!isGroup && isItem(section, amongGroups)) add(unmark(markdownOf(section)))
        else collect([...above, section])
      } else if (node.type === 'item') add(readBullet(node.raw))
      else if (node.type === 'table') for (const row of rowsOf(node.raw)) add(row)
      else if (node.type === 'code' && last?.path === above) last.text += `\n\n${node.raw}`
      else if (node.type === 'code') add({ number: null, checked: null, text: node.raw }, true)
      else if (node.type === 'paragraph' && node !== footer) {
        const marked = unmark(node.raw)
        add(marked, marked.number === null && marked.checked === null && !/^(?:\*\*|__)/.test(node.raw))
      }
    }
  }
  collect(path)
  return entries
}
