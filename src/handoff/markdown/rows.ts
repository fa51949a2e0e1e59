import { wordsOf } from '../sections/headings.ts'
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
const STATUS = /^(?:|status|state|done|statut|etat|estado|状态|狀態|状態|상태)$/
const TICKED =
  /^[*\s]*(?:\[x\]|[✅✔☑✓]\ufe0f?|(?:[✅✔☑✓]\ufe0f? *)?[*]*(?:done|completed?|merged|shipped|erledigt|fait|hecho|feito|已?完成|完了|완료))[*\s]*$/i

/** Each row of a table as one line of Markdown, with what its column headings added to it spelled out. */
export function rowsOf(table: string): Marked[] {
  const [head = '', , ...rows] = table.split('\n')
  const columns = cellsOf(head).map(wordsOf)
  const status = columns.findIndex((column) => column !== '' && STATUS.test(column))
  const repository = columns.findIndex((column) => /^repo(?:sitory)?$/.test(column))

  return rows.map((row) => {
    const cells = cellsOf(row)
    const order = ORDER.test(columns[0] ?? '') && /^\**(\d{1,3})\.?\**$/.exec(cells[0] ?? '')
    const ticked = TICKED.test(cells[Math.max(status, 0)] ?? '')
    const name = /^[*`[]*([\w./-]{1,140})(?:$|[*`\]])/.exec(cells[repository] ?? '')?.[1] ?? ''
    const text = cells
      .map((cell, at) =>
        /^(?:issue|pr|pull request)s?$/.test(columns[at] ?? '') ? cell.replace(/^\d+$/, '#$&') : cell,
      )
      .map((cell) => cell.replace(/(?<=^|[\s(])#(?=\d)/g, `${name}#`))
      .filter((cell, at) => /[^-—–\s]/.test(cell) && !(order && at === 0))
      .join(' · ')
    const marked = unmark(text.replace(/^(\[[ x]\]) · /i, '$1 '), order ? `${order[1]}.` : null)
    return ticked ? { ...marked, checked: true } : marked
  })
}
