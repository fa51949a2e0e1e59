/** Settings in TOML. The text is edited, and not the parsed file, so that the user's comments and order stay. */
import { isDeepStrictEqual } from 'node:util'
import { parse, stringify } from 'smol-toml'
import { type Fields, fieldsOf, isFields } from '../../agents/format.ts'
import { messageOf, OndeckError } from '../../errors.ts'

/** The copy is made of ordinary objects, which can be compared with ours. */
const parseToml = (text: string): Fields => structuredClone(parse(text, { integersAsBigInt: 'asNeeded' }))

export function parseTomlSettings(text: string, path: string): Fields {
  try {
    return parseToml(text)
  } catch (error) {
    // The message goes on to quote the file, which may hold a token.
    const cause = messageOf(error).split('\n')[0]?.replace('Invalid TOML document: ', '')
    throw new OndeckError('invalid', `${path} is not valid TOML: ${cause}, in line ${fieldsOf(error).line}.`)
  }
}

/** A header, a key with its value, or a line with neither. */
interface Statement {
  text: string
  isHeader: boolean
  /** The keys that lead to what it defines. Empty for a comment or a blank line. */
  keys: string[]
}

function parsedAlone(text: string): Fields | undefined {
  try {
    return parseToml(text)
  } catch {
    return undefined
  }
}

/** The keys down to the first value that is not a table of one member. */
function keysOf(value: unknown): string[] {
  const [only, ...others] = isFields(value) ? Object.entries(value) : []
  return only && !others.length ? [only[0], ...keysOf(only[1])] : []
}

/** Splits valid TOML. A statement ends with the first line that makes it valid by itself. */
function statementsOf(toml: string): Statement[] {
  const statements: Statement[] = []
  let table: string[] = []
  let text = ''
  for (const line of toml.split(/(?<=\n)/)) {
    const mayEnd = !text || /[\]}]|"""|'''/.test(line)
    text += line
    const parsed = mayEnd && parsedAlone(text)
    if (!parsed) continue
    const isHeader = text.trimStart().startsWith('[')
    const keys = keysOf(parsed)
    if (isHeader) table = keys
    statements.push({ text, isHeader, keys: isHeader || !keys.length ? keys : [...table, ...keys] })
    text = ''
  }
  return statements
}

const startsWith = (keys: string[], start: string[]): boolean => start.every((key, index) => keys[index] === key)
const joined = (statements: Statement[]): string => statements.map(({ text }) => text).join('')
const toToml = (values: Fields): string => `${stringify(values).trim()}\n`

/** Changes keys under their own header. Tables in the entry must be unchanged. */
function withChangedKeys(statements: Statement[], header: Statement, before: Fields, after: Fields): string {
  const changed = Object.keys(after).filter((key) => !isDeepStrictEqual(before[key], after[key]))
  const lines = changed.map((key) => toToml({ [key]: after[key] })).join('')
  const isReplaced = ({ keys }: Statement): boolean => changed.some((key) => startsWith(keys, [...header.keys, key]))
  return statements
    .filter((statement) => !isReplaced(statement))
    .map((statement) => (statement === header ? `${header.text.trimEnd()}\n${lines}` : statement.text))
    .join('')
}

/** Makes `table.ondeck` in the text what it is in `after`, however the user has written it. */
export function editTomlServer(text: string, table: string, before: Fields, after: Fields): string {
  const statements = statementsOf(text)
  const ours = [table, 'ondeck']
  const servers = fieldsOf(after[table])
  const header = statements.find(({ isHeader, keys }) => isHeader && isDeepStrictEqual(keys, ours))

  let edited: string
  if (header && servers.ondeck) {
    edited = withChangedKeys(statements, header, fieldsOf(fieldsOf(before[table]).ondeck), fieldsOf(servers.ondeck))
  } else {
    // Nothing can be added to a table that is written inline, so that is written anew with all its servers.
    const firstHeader = statements.findIndex(({ isHeader }) => isHeader)
    const topLevel = firstHeader < 0 ? statements : statements.slice(0, firstHeader)
    const isInline = topLevel.some(({ keys }) => keys[0] === table)
    const kept = statements.filter(({ keys }) => !startsWith(keys, isInline ? [table] : ours))
    const added = isInline ? after[table] : servers.ondeck && { ondeck: servers.ondeck }
    const start = joined(kept).trimEnd()
    edited = [start && `${start}\n`, added && toToml({ [table]: added })].filter(Boolean).join('\n')
  }
  return text.includes('\r\n') ? edited.replace(/\r?\n/g, '\r\n') : edited
}
