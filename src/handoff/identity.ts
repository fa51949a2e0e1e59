import { digest } from '../text/digest.ts'
import type { ParsedLine } from './markdown/lines.ts'
import { textOf } from './markdown/spans.ts'
import type { ParsedItem } from './types.ts'

/** An item before the sources are merged, which gives it its id. */
export interface UnmergedItem {
  item: Omit<ParsedItem, 'id'>
  /** Equal for the same work in two sources, whose links, case and last full stop may differ. */
  work: string
}

const MARKS = /[✅✔☑✓☐☒⬜]|\ufe0f/g

/** A line's words without marks, numbering or spacing. */
function bareText({ runs }: ParsedLine): string {
  const unmarked = textOf(runs).replace(MARKS, '')
  return unmarked.replace(/^ *\d+[.)] |\s/g, '')
}

/** An item's `key`, and what tells its work from that of others. */
export function identify(lines: ParsedLine[], refs: string[]): { key: string; work: string } {
  const text = lines.map(bareText).join('')
  // "Review [this](…)" is other work with another target.
  const targets = new Set<string>()
  for (const { runs } of lines) for (const { href } of runs) if (href) targets.add(href)
  return {
    key: digest([text, ...targets].join('\n'), 16),
    work: [text.toLowerCase().replace(/[.。]$/, ''), ...refs.toSorted()].join(' '),
  }
}

/** Joins batches of items. A batch keeps its own repeats, and drops what an earlier one had. */
export function merge(batches: UnmergedItem[][]): ParsedItem[] {
  const items: ParsedItem[] = []
  const earlier = new Set<string>()
  const uses = new Map<string, number>()
  for (const batch of batches) {
    for (const { item, work } of batch) {
      if (earlier.has(work)) continue
      const use = uses.get(item.key) ?? 0
      uses.set(item.key, use + 1)
      items.push({ id: digest(`${item.key} ${use}`, 12), ...item })
    }
    for (const { work } of batch) earlier.add(work)
  }
  return items
}
