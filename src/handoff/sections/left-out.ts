import { count } from '../../text/phrases.ts'
import { readBullet } from '../markdown/blocks.ts'
import { descendants, isSection, type Node, type Section } from '../markdown/outline.ts'
import { rowsOf } from '../markdown/rows.ts'
import { bulletSection, type Entry } from './entries.ts'
import { namesTrouble } from './headings.ts'
import { titleOf } from './lists.ts'
import { stampOf } from './sessions.ts'

export function quoted(names: string[], most: number, longest = 80): string {
  const distinct = [...new Set(names)]
  const shown = distinct
    .slice(0, most)
    .map((name) => `"${name.length > longest ? `${name.slice(0, longest)}…` : name}"`)
  return shown.join(', ') + (distinct.length > most ? ` and ${distinct.length - most} more` : '')
}

/** Which lists are told of, besides open check boxes. */
interface Watch {
  /** Those under any heading that may hold work, but for these sections of earlier sessions. */
  except?: Set<Section>
  /** Also those right under the file's title or a session's heading. */
  loose?: boolean
}

/** Tells of likely work that the list does not hold, the likeliest first. */
export function leftOut(root: Section, source: string, known: Entry[], { except, loose }: Watch = {}): string[] {
  const nodes = new Set<Node>(known.flatMap(({ node }) => (isSection(node) ? descendants(node) : [node])))
  const title = titleOf(root)
  const likely: string[] = []
  const possible: string[] = []

  /** @param above What the headings above make of it: `closed` holds no work, and `background` only under a telling name. */
  const visit = (section: Section, above: 'open' | 'background' | 'closed'): void => {
    const { name, kind, children } = section
    const trouble = namesTrouble(name)
    const frames = section === root || section === title || (!trouble && stampOf(name) !== undefined)
    let state = above
    if (except?.has(section) || (section !== title && (kind === 'finished' || kind === 'past'))) state = 'closed'
    else if (above !== 'closed' && trouble) state = 'open'
    else if (above === 'open' && kind === 'background' && !frames) state = 'background'
    const watched = state === 'open' && (!frames || (loose && (kind === 'other' || section === title)))

    for (const node of children) {
      if (isSection(node)) visit(node, state)
      if (nodes.has(node) || (node.type !== 'item' && node.type !== 'table')) continue
      for (const { text, checked } of node.type === 'item' ? [readBullet(node.raw)] : rowsOf(node.raw)) {
        const open = checked === false && node.type === 'item'
        if (!text || !(open || (watched && !checked && !bulletSection(node)))) continue
        const names = open || trouble ? likely : possible
        names.push(name || 'no heading')
      }
    }
  }
  visit(root, except ? 'open' : 'closed')

  const names = [...likely, ...possible]
  if (names.length === 0) return []
  return [`Not shown: ${count(names.length, 'item')} of ${source} under ${quoted(names, 4, 40)} (see --section).`]
}
