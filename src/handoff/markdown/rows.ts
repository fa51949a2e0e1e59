import { says } from '../lexicon/lexicon.ts'
import { wordsOf } from '../lexicon/words.ts'
import { type Marked, unmark } from './blocks.ts'

/** Not markdown-it's cells: it cuts at a pipe in a code span, and drops what then overflows the header. */
function cellsOf(row: string): string[] {
  const cells = ['']
  for (const [part] of row
    .trim()
    .replace(/^\|/, '')
    .matchAll(/`[^`]*`|\\\||[^|`\\]+|./g)) {
    if (part === '|') cells.push('')
    else cells[cells.length - 1] += part.replaceAll('\\|', '|')
  }
  return cells.map((cell) => cell.trim())
}

const ORDER = /^(?:|n|no|nr|id|order|rank|step|priority|prio|item|task)$/
const DONE_MARK = /^[*\s]*(?:\[x\]|[✅✔☑✓🟢])/iu
const OPEN_MARK = /^[*\s✅→]*(?:\[ \]|[⏳🚧⬜☐🔲⭕🔜])/u

export interface TableRow extends Marked {
  /** One of its cells is a status such as "pending". */
  pending: boolean
}

/** "✅", "Done" or "✅ merged on Monday", but not "✅ but untested". */
export function isDoneStatus(cell: string): boolean {
  const words = wordsOf(cell.replace(DONE_MARK, ''))
  if (!DONE_MARK.test(cell)) return says('doneStatus', words, 'whole')
  return words === '' ? !/[⏳🚧⬜]/u.test(cell) : says('doneStatus', words, 'start') && !says('open', words)
}

export const isOpenStatus = (cell: string, position: 'start' | 'whole'): boolean =>
  OPEN_MARK.test(cell) || says('openStatus', wordsOf(cell), position)

/** A column whose references are the row's own. */
const OWN_REFERENCES =
  /^(?:(?:issue|pr|pull request|ref|reference|link|github|gh|id|ticket|task|item|title)s?(?: |$))*$/

/** Under "Blocked by" or "Found in", a reference means something else, which the row's text must say. */
const needsHeading = (cell: string, column = ''): boolean =>
  /#\d|\/(?:issues|pull)\/\d/.test(cell) && !OWN_REFERENCES.test(column)

/** Each row of a table as one line of Markdown, with what its column headings added to it spelled out. */
export function rowsOf(table: string): TableRow[] {
  const [head = '', , ...rows] = table.split('\n')
  const headings = cellsOf(head)
  const columns = headings.map(wordsOf)
  const status = columns.findIndex((column) => says('statusColumn', column, 'whole'))
  const repository = columns.findIndex((column) => /^repo(?:sitory)?$/.test(column))

  return rows.map((row) => {
    const cells = cellsOf(row)
    const order = ORDER.test(columns[0] ?? '') && /^\**(\d{1,3})\.?\**$/.exec(cells[0] ?? '')
    const first = order ? 1 : 0
    const ticked = isDoneStatus(cells[Math.max(status, 0)] ?? '')
    const name = /^[*`[]*([\w./-]{1,140})(?:$|[*`\]])/.exec(cells[repository] ?? '')?.[1] ?? ''
    const text = cells
      .map((cell, at) =>
        /^(?:issue|pr|pull request)s?$/.test(columns[at] ?? '') ? cell.replace(/^\d+$/, '#$&') : cell,
      )
      .map((cell) => cell.replace(/(?<=^|[\s(])#(?=\d)/g, `${name}#`))
      .map((cell, at) => (at > first && needsHeading(cell, columns[at]) ? `${headings[at]}: ${cell}` : cell))
      .filter((cell, at) => /[^-—–\s]/.test(cell) && !(order && at === 0))
      .join(' · ')
    const marked = unmark(text.replace(/^(\[[ x]\]) · /i, '$1 '), order ? `${order[1]}.` : null)
    const pending = cells.some((cell, at) => isOpenStatus(cell, at === status ? 'start' : 'whole'))
    return { ...marked, checked: ticked || marked.checked, pending }
  })
}
