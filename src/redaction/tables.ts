import { isSecretName } from './names.ts'
import { endOf, lineBefore, matchesAt, type Rule, raw, sticky, type TextSpan } from './rule.ts'
import { LOOK, type Needs, type SecretLook, takeSecret } from './values.ts'

const HEADER_CHARS = 240
const ROW_CHARS = 2000
/** Headings hold no digit, and a row with a secret does. */
const HEADINGS = /^(?:\s*\d+[→\t])?[A-Za-z\xc0-\uffff_ \t|,;"*.()/#-]*(?<!;)\r?$/
const REST_OF_HEADER = sticky(
  raw`(?:["*]{0,2}(?: *[|│,\t]|;(?=["\w])|  )[^\n]{0,${HEADER_CHARS}}|["*]{0,2} ?\r?)(?=\n)`,
)
const ROW = sticky(raw`\n[^\n]{1,${ROW_CHARS}}`)
const SEPARATORS = [/[|│]/g, /\t/g, /,/g, /;/g, /(?<=\S) {2,}(?=\S)/g]
const RULER = /^[\s|│+:=─┼├┤-]+$/
const PADDING = sticky(' *')
/** A column ends after this many rows without a secret. */
const MISSES = 3

function cellStarts(line: string, separator: RegExp): number[] {
  return [0, ...Array.from(line.matchAll(separator), (match) => match.index + match[0].length)]
}

/** The cells below a heading, in a table with bars, tabs, commas, semicolons or aligned columns. */
export function columnSecrets(text: string, [start, end]: TextSpan, look: SecretLook, spans: TextSpan[]): void {
  const headerEnd = endOf(REST_OF_HEADER, text, end)
  if (headerEnd < 0) return
  const before = lineBefore(text, start, HEADER_CHARS)
  const header = before + text.slice(start, headerEnd)
  if (!HEADINGS.test(header)) return
  const separator = SEPARATORS.find((pattern) => header.search(pattern) >= 0)
  if (!separator) return
  const headings = cellStarts(header, separator)
  const column = headings.findLastIndex((heading) => heading <= before.length)
  if (header.slice(headings[column], before.length).trim().includes(' ')) return

  for (let at = headerEnd, misses = 0; misses < MISSES && matchesAt(ROW, text, at); ) {
    const rowStart = at + 1
    at = ROW.lastIndex
    const row = text.slice(rowStart, at)
    misses++
    if (RULER.test(row)) continue
    const cells = cellStarts(row, separator)
    if (cells.length !== headings.length) return
    const cell = row
      .slice(cells[column], cells[column + 1])
      .replace(/[|│,;]$/, '')
      .trimEnd()
    const mayBeHeader = HEADINGS.test(row)
    // The next table's own heading reads its rows. Reading on would take time with the square of the tables.
    if (mayBeHeader && isSecretName(cell.replace(/["*]/g, '').trim())) return
    const found: TextSpan[] = []
    const isOneValue = !cell.trim().includes(' ') && !mayBeHeader
    if (isOneValue || cell.includes('[')) takeSecret(cell, endOf(PADDING, cell, 0), { quoted: look, bare: look }, found)
    const offset = rowStart + (cells[column] ?? 0)
    for (const [from, to] of found) {
      spans.push([offset + from, offset + to])
      misses = 0
    }
  }
}

const KIND = sticky(raw`kind\\*"?: ?\\*["']?Secret\b`)
const NEXT_OBJECT = /\bkind\\*"?:|\n---|(?<!Secret["',\s]{1,32})apiVersion|$/g
const JSON_DATA = /\b(?:data|stringData)\\*"?: ?\{[^{}]*/g
const YAML_DATA = /\b(?:data|stringData):[ \t]*\r?$/
/** Indentation, with the line number or diff sign that a tool has put before it. */
const INDENT = /^(?:\s*\d+[→\t]|[+-](?= ))?\s*/
const MEMBER = /^["']?[\w.-]+["']?:(?:\s+|$)(?:[|>][+-]?\s*$)?/
const ANY_VALUE: Needs = { quoted: LOOK.anything, bare: LOOK.anything, isText: true }

function yamlData(object: string): TextSpan[] {
  const spans: TextSpan[] = []
  let dataIndent = Infinity
  let memberIndent = Infinity
  for (const { 0: line, index } of object.matchAll(/[^\r\n]+/g)) {
    const indent = INDENT.exec(line)?.[0].length ?? 0
    if (indent === line.length || line[indent] === '#') continue
    if (indent <= dataIndent) {
      dataIndent = YAML_DATA.test(line) ? line.search(YAML_DATA) : Infinity
      memberIndent = Infinity
      continue
    }
    memberIndent = Math.min(memberIndent, indent)
    const start = indent + (indent === memberIndent ? (MEMBER.exec(line.slice(indent))?.[0].length ?? Infinity) : 0)
    const isTemplate = /^["']?(?:\{\{|\$\{|<)/.test(line.slice(start))
    if (start < line.length && !isTemplate) spans.push([index + start, index + line.length])
  }
  return spans
}

function jsonData(object: string): TextSpan[] {
  const spans: TextSpan[] = []
  for (const { 0: data, index } of object.matchAll(JSON_DATA)) {
    let reached = 0
    for (const colon of data.matchAll(/: ?(?=\\*")/g)) {
      const at = index + colon.index + colon[0].length
      if (at > reached) reached = takeSecret(object, at, ANY_VALUE, spans)
    }
  }
  return spans
}

/** Every value of a Kubernetes Secret. `kubectl` prints them before the kind, and people write them after it. */
export const KUBERNETES_SECRET: Rule = {
  leads: ['kind'],
  find(text, at, spans) {
    if (!matchesAt(KIND, text, at)) return at
    const previous = Math.max(0, text.lastIndexOf('kind', at - 1))
    const before = text.slice(previous, at)
    const start = previous + Math.max(0, before.lastIndexOf('apiVersion'), before.lastIndexOf('\n---'))
    NEXT_OBJECT.lastIndex = KIND.lastIndex
    const end = NEXT_OBJECT.exec(text)?.index ?? text.length
    const object = lineBefore(text, start, HEADER_CHARS) + text.slice(start, end)
    const offset = end - object.length
    for (const [from, to] of [...yamlData(object), ...jsonData(object)]) spans.push([offset + from, offset + to])
    return end
  },
}
