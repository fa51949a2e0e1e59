import { identify, type UnmergedItem } from '../identity.ts'
import { createBudget, type Spend } from '../limits.ts'
import { endsInColon } from '../markdown/blocks.ts'
import { linesOf, type ParsedLine } from '../markdown/lines.ts'
import { compact, textOf } from '../markdown/spans.ts'
import { isDone } from '../sections/done.ts'
import type { Entry } from '../sections/entries.ts'
import type { Line, ParsedItem, ReadOptions, Span } from '../types.ts'
import { enumeratedIn, HIGHEST_OWN_NUMBER } from './bare-numbers.ts'
import { sentencesOf } from './clauses.ts'
import { createGrouper, type Group, readGroup, withLeadIn } from './groups.ts'
import { linkReferences } from './links.ts'
import { MAY_HOLD_REFERENCE, type MentionContext, type WrittenReference } from './mentions.ts'
import { definitionsFor, mayBeSlug, type Names, namesOf } from './names.ts'
import { namesOtherRepository } from './other-repositories.ts'
import { type ReadLine, referencesOf } from './roles.ts'
import type { ItemReferences } from './types.ts'

const LONGEST_LEAD_IN = 400

interface ItemContext {
  names: Names
  group: Group
  /** The item's number in its list, and the highest number there. */
  number?: number
  highest?: number
  spend: Spend
}

/** In "api: merge #12" the number may be either repository's. */
function repositoryOf(text: string, { names, group }: ItemContext): string | null {
  if (namesOtherRepository(text, names, group.repository)) return null
  const lead = /^\W{0,6}(?:in |on )?([\w./-]{1,140})(?: repo)?(?:[:\]]|, | [—–] )/i.exec(text)?.[1] ?? ''
  const named = mayBeSlug(lead) && !lead.includes('.') ? lead.toLowerCase() : names.get(lead)?.repository
  return named === undefined || named === group.repository ? group.repository : null
}

function mentionContextOf(text: string, context: ItemContext): MentionContext {
  const { names, group, number: own, highest = 0 } = context
  // Most items have no number at all, and are spared the patterns below.
  if (!MAY_HOLD_REFERENCE.test(text)) return { names, repository: group.repository }
  const enumerated = enumeratedIn(text)
  // Finished items leave gaps in the numbering, and a later item may still point to one.
  const isListNumber = (number: number): boolean => number <= Math.min(highest, HIGHEST_OWN_NUMBER) && number !== own
  return {
    names,
    repository: repositoryOf(text, context),
    isOwnNumber: (number) =>
      Number(number) <= group.seriesLimit || enumerated.has(number) || isListNumber(Number(number)),
  }
}

function lineOf({ depth, marker, pre }: ParsedLine, spans: Span[]): Line {
  const line: Line = { depth, spans }
  if (marker) line.marker = marker
  if (pre) line.pre = pre
  return line
}

/** An item's lines with their references linked, and those references with its group's. */
export function linkItem(parsedLines: ParsedLine[], context: ItemContext): Pick<ParsedItem, 'lines'> & ItemReferences {
  const { group, spend } = context
  const mentionContext = mentionContextOf(parsedLines.map(({ runs }) => textOf(runs)).join('\n'), context)

  const refs = new Set<string>()
  const count = ({ ref }: WrittenReference): void => {
    if (!refs.has(ref)) spend('references', 1)
    refs.add(ref)
  }
  const linked = parsedLines.map(({ runs }) => {
    for (const { href } of runs) if (href) spend('expanded', href.length)
    const line = linkReferences(runs, mentionContext)
    line.found.forEach(count)
    return line
  })
  group.found.forEach(count)

  const lines = linked.map(({ runs }, at) => lineOf(parsedLines[at] as ParsedLine, runs.map(compact)))
  if (refs.size === 0) return { lines, refs: [] }
  const read = linked.map(({ found, parts }, at): ReadLine => {
    const { marker, pre } = parsedLines[at] as ParsedLine
    return { marker, pre, found, sentences: sentencesOf(parts()) }
  })
  return { lines, ...referencesOf(read, context) }
}

/** An item's text, made to give the same references without the links elsewhere that taught it its short names. */
function selfContainedText(
  text: string,
  parsedLines: ParsedLine[],
  refs: string[],
  context: ItemContext,
  options: ReadOptions,
): string {
  if (refs.length === 0 || context.names.knowsOnlyOwn) return text
  const carried = `${context.group.name}\n${text}`
  const names = namesOf([carried], options)
  const definitions = definitionsFor(carried, context.names, names).join('\n')
  if (!definitions) return text
  const alone = linkItem(parsedLines, {
    ...context,
    names,
    group: readGroup(context.group.name, names),
    spend: createBudget(),
  })
  if (alone.refs.join() === refs.join() || text.endsWith(definitions)) return text
  context.spend('expanded', definitions.length)
  return `${text}\n\n${definitions}`
}

/** Each entry's group. A paragraph that ends in a colon adds its words to the items that follow it. */
function groupsOf(entries: Entry[], names: Names): Group[] {
  const groupOf = createGrouper(names)
  let leadIn: { under: Group; group: Group } | undefined
  return entries.map(({ path, prose, text }) => {
    const group = groupOf(path)
    if (leadIn?.under === group && !prose) return leadIn.group
    const leadsIn = prose && endsInColon(text.slice(-5))
    leadIn = leadsIn ? { under: group, group: withLeadIn(group, text.slice(-LONGEST_LEAD_IN), names) } : undefined
    return group
  })
}

export function parseEntries(entries: Entry[], names: Names, options: ReadOptions, spend: Spend): UnmergedItem[] {
  spend('items', entries.length)
  const groups = groupsOf(entries, names)
  const numberOf = ({ number }: Entry): number => Number.parseInt(number ?? '0', 10)
  const highest = entries.reduce((most, entry) => Math.max(most, numberOf(entry) || 0), 0)

  return entries.map((entry, at) => {
    const { number, checked, prose, text } = entry
    const group = groups[at] as Group
    spend('expanded', group.name.length + text.length)
    const parsedLines = linesOf(text)
    const context = { names, group, number: numberOf(entry), highest, spend }
    const linked = linkItem(parsedLines, context)
    const { key, work } = identify(parsedLines, linked.refs)
    const done = isDone(checked, parsedLines)
    const markdown = selfContainedText(text, parsedLines, linked.refs, context, options)
    const item: UnmergedItem['item'] = {
      key,
      group: group.name,
      number,
      checked,
      done,
      prose,
      text: markdown,
      ...linked,
    }
    if (entry.aside && !done) item.aside = true
    return { item, work }
  })
}
