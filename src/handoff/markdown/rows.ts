import { says } from '../lexicon/lexicon.ts'
import { wordsOf } from '../lexicon/words.ts'
import { type Marked, unmark } from './blocks.ts'

/** Not markdown-it's cells: it cuts at a pipe in a code span, and drops what then overflows the header. */
function cellsOf(row: string): string[] {
  const cells = ['']
  const inner = row.trim().replace(/^\|/, '')
  for (const [part] of inner.matchAll(/`[^`]*`|\\\||[^|`\\]+|./g)) {
    if (part === '|') cells.push('')
    else cells[cells.length - 1] += part.replaceAll('\\|', '|')
  }
  return cells.map((cell) => cell.trim())
}

/** The headings of a first column that may number the rows. */
const NUMBER_COLUMN = /^(?:|n|no|nr|id|order|rank|step|priority|prio|item|task)$/
const THREAD_COLUMN = /^(?:issue|pr|pull request)s?$/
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

  /** A cell's text, with what its column and its row's repository say of the numbers in it. */
  function spelledOut(cell: string, at: number, repositoryName: string, isFirst: boolean): string {
    const numbered = THREAD_COLUMN.test(columns[at] ?? '') ? cell.replace(/^\d+$/, '#$&') : cell
    const placed = numbered.replace(/(?<=^|[\s(])#(?=\d)/g, `${repositoryName}#`)
    return !isFirst && needsHeading(placed, columns[at]) ? `${headings[at]}: ${placed}` : placed
  }

  return rows.map((row) => {
    const cells = cellsOf(row)
    const number = NUMBER_COLUMN.test(columns[0] ?? '') ? /^\**(\d{1,3})\.?\**$/.exec(cells[0] ?? '')?.[1] : undefined
    const first = number ? 1 : 0
    const repositoryName = /^[*`[]*([\w./-]{1,140})(?:$|[*`\]])/.exec(cells[repository] ?? '')?.[1] ?? ''
    const spelled = cells.map((cell, at) => spelledOut(cell, at, repositoryName, at === first))
    const filled = spelled.slice(first).filter((cell) => /[^-—–\s]/.test(cell))
    const text = filled.join(' · ').replace(/^(\[[ x]\]) · /i, '$1 ')
    const marked = unmark(text, number ? `${number}.` : null)
    const ticked = isDoneStatus(cells[Math.max(status, 0)] ?? '')
    const pending = cells.some((cell, at) => isOpenStatus(cell, at === status ? 'start' : 'whole'))
    return { ...marked, checked: ticked || marked.checked, pending }
  })
}
