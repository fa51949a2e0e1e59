import { type Candidate, identify } from '../identity.ts'
import { createBudget, type Spend } from '../limits.ts'
import { type Draft, linesOf } from '../markdown/lines.ts'
import { compact, textOf } from '../markdown/spans.ts'
import { isDone } from '../sections/done.ts'
import type { Entry } from '../sections/entries.ts'
import type { Line, ParsedItem, ReadOptions } from '../types.ts'
import { speaksOfOther } from './elsewhere.ts'
import { createGrouper, type Group, readGroup } from './groups.ts'
import type { Scope } from './mentions.ts'
import { definitionsFor, mayBeSlug, type Names, namesOf } from './names.ts'
import { pointersIn } from './ordinals.ts'
import { linkReferences } from './references.ts'

interface Context {
  names: Names
  group: Group
  /** The first line of another item of the group, by its number. */
  titles(number: string): string | undefined
  spend: Spend
}

/** In "api: merge #12" the number may be either repository's. */
function repositoryOf(text: string, { names, group }: Context): string | null {
  if (speaksOfOther(text, names, group.repository)) return null
  const lead = /^\W{0,6}(?:in |on )?([\w./-]{1,140})(?: repo)?(?:[:\]]|, | [—–] )/i.exec(text)?.[1] ?? ''
  const named = mayBeSlug(lead) && !lead.includes('.') ? lead.toLowerCase() : names.get(lead)?.repository
  return named === undefined || named === group.repository ? group.repository : null
}

/** An item's lines with their references linked, and those references with its group's. */
export function linkItem(drafts: Draft[], context: Context): Pick<ParsedItem, 'lines' | 'refs'> {
  const { names, group, titles, spend } = context
  const text = drafts.map(({ runs }) => textOf(runs)).join('\n')
  const scope: Scope = { names, repository: repositoryOf(text, context), pointers: pointersIn(text, titles) }
  const refs = new Set<string>()
  const carry = (ref: string): void => {
    if (!refs.has(ref)) spend('references', 1)
    refs.add(ref)
  }

  const lines = drafts.map(({ runs, ...line }): Line => {
    for (const { href = '' } of runs) spend('expanded', href.length)
    const linked = linkReferences(runs, scope)
    linked.refs.forEach(carry)
    return { ...line, spans: linked.runs.map(compact) }
  })
  group.refs.forEach(carry)
  return { lines, refs: [...refs] }
}

/** An item's text, made to give the same references without the links elsewhere that taught it its short names. */
function standalone(text: string, drafts: Draft[], refs: string[], context: Context, options: ReadOptions): string {
  if (refs.length === 0) return text
  const carried = `${context.group.name}\n${text}`
  const names = namesOf([carried], options)
  const definitions = definitionsFor(carried, context.names, names).join('\n')
  if (!definitions) return text
  const alone = linkItem(drafts, {
    ...context,
    names,
    group: readGroup(context.group.name, names),
    spend: createBudget(),
  })
  if (alone.refs.join() === refs.join() || text.endsWith(definitions)) return text
  context.spend('expanded', definitions.length)
  return `${text}\n\n${definitions}`
}

export function parseEntries(entries: Entry[], names: Names, options: ReadOptions, spend: Spend): Candidate[] {
  spend('items', entries.length)
  const groupOf = createGrouper(names)
  const firstLines = new Map<Group, Map<string | undefined, string>>()
  const drafted = entries.map((entry) => {
    const group = groupOf(entry.path)
    spend('expanded', group.name.length + entry.text.length)
    const drafts = linesOf(entry.text)
    const numbered = firstLines.get(group) ?? new Map<string | undefined, string>()
    firstLines.set(group, numbered.set(entry.number?.slice(0, -1), textOf(drafts[0]?.runs ?? []).slice(0, 80)))
    return { ...entry, group, drafts, numbered }
  })

  return drafted.map(({ number, checked, prose, text, group, drafts, numbered }) => {
    const titles = (other: string): string | undefined =>
      other === number?.slice(0, -1) ? undefined : numbered.get(other)
    const context = { names, group, titles, spend }
    const { lines, refs } = linkItem(drafts, context)
    return {
      ...identify(drafts, refs),
      group: group.name,
      number,
      checked,
      done: isDone(checked, drafts),
      prose,
      text: standalone(text, drafts, refs, context, options),
      lines,
      refs,
    }
  })
}
