import { type Marked, readBullet, unmark } from '../markdown/blocks.ts'
import type { OutlineNode, Section } from '../markdown/outline.ts'
import { rowsOf, type TableRow } from '../markdown/rows.ts'

/** An item as it was found: its Markdown, not yet parsed. */
export interface Entry extends Marked {
  prose: boolean
  /** The headings and labels above it, outermost first. */
  path: Section[]
  /** The blocks that it was made from. The rows of a table share one. */
  nodes: OutlineNode[]
  /** A table's row with a status such as "pending". */
  pending?: boolean
  /** Only a part of its block, such as a table's row. The block stays in the rest too. */
  partial?: boolean
  /** A note, and not work. */
  aside?: boolean
}

export const isList = ({ type }: OutlineNode): boolean => type === 'item' || type === 'table'

export const hasBox = (node: OutlineNode): boolean => node.type === 'item' && readBullet(node.raw).checked !== null

const OPEN_BOX = /^ *(?:[-*+]|\d+[.)]) +\[ \]/m

/** A box in a code block belongs to an example. */
export const hasOpenBox = ({ checked, nodes: [first] }: Entry): boolean =>
  checked === false || (first?.type === 'item' && OPEN_BOX.test(first.raw))

const SIGNATURE = /^.{0,40}\b(?:drafted|generated|written|updated)(?: by| with| on|:)/i

/** An entry for each bullet, row and paragraph right under the last section of `path`. */
export function entriesOf(path: Section[]): Entry[] {
  const { children } = path.at(-1) as Section
  const entries: Entry[] = []
  for (const [at, node] of children.entries()) {
    const add = ({ number, checked, text, pending = false }: Marked & Partial<TableRow>, prose = false): void => {
      const partial = node.type === 'table'
      if (text) entries.push({ number, checked, text, prose, path, nodes: [node], pending, partial, aside: false })
    }
    const last = entries.at(-1)
    if (node.type === 'item') add(readBullet(node.raw))
    else if (node.type === 'table') for (const row of rowsOf(node.raw)) add(row)
    else if (node.type === 'code' && last) {
      last.text += `\n\n${node.raw}`
      last.nodes.push(node)
    } else if (node.type === 'code') add({ number: null, checked: null, text: node.raw }, true)
    else if (node.type === 'paragraph') {
      const isSignature = at === children.length - 1 && children[at - 1]?.type === 'rule' && SIGNATURE.test(node.raw)
      const marked = unmark(node.raw)
      if (!isSignature) add(marked, marked.number === null && marked.checked === null && !/^(?:\*\*|__)/.test(node.raw))
    }
  }
  return entries
}
