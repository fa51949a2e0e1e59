import { digest } from '../text/digest.ts'
import type { Draft } from './markdown/lines.ts'
import { textOf } from './markdown/spans.ts'
import type { ParsedItem } from './types.ts'

export type UnmergedItem = Omit<ParsedItem, 'id'> & {
  /** Equal for the same work in two sources, whose links, case and last full stop may differ. */
  work: string
}

const MARKS = /[✅✔☑✓☐☒⬜]|\ufe0f/g

/** An item's words without marks, numbering or spacing. */
const wordingOf = (lines: Draft[]): string =>
  lines
    .map(({ runs }) =>
      textOf(runs)
        .replace(MARKS, '')
        .replace(/^ *\d+[.)] |\s/g, ''),
    )
    .join('')

export function identify(lines: Draft[], refs: string[]): Pick<UnmergedItem, 'key' | 'work'> {
  const wording = wordingOf(lines)
  // "Review [this](…)" is other work with another target.
  const targets = new Set(lines.flatMap(({ runs }) => runs.flatMap(({ href }) => href ?? [])))
  return {
    key: digest([wording, ...targets].join('\n'), 16),
    work: [wording.toLowerCase().replace(/[.。]$/, ''), ...refs.toSorted()].join(' '),
  }
}

/** Joins batches of items. A batch keeps its own repeats, and drops what an earlier one had. */
export function merge(batches: UnmergedItem[][]): ParsedItem[] {
  const items: ParsedItem[] = []
  const earlier = new Set<string>()
  const uses = new Map<string, number>()
  for (const batch of batches) {
    for (const { work, ...item } of batch) {
      if (earlier.has(work)) continue
      const use = uses.get(item.key) ?? 0
      uses.set(item.key, use + 1)
      items.push({ id: digest(`${item.key} ${use}`, 12), ...item })
    }
    for (const { work } of batch) earlier.add(work)
  }
  return items
}
