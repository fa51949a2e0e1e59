import { digest } from '../text/digest.ts'
import type { Group } from './groups.ts'
import type { Spend } from './limits.ts'
import type { Draft } from './lines.ts'
import type { Scope } from './mentions.ts'
import { mayBeSlug, type Names } from './names.ts'
import { pointersIn } from './ordinals.ts'
import { linkReferences } from './references.ts'
import { compact, textOf } from './spans.ts'
import type { Line } from './types.ts'

export interface Context {
  names: Names
  group: Omit<Group, 'name'>
  /** The first line of another item of the group, by its number. */
  titles(number: string): string | undefined
  spend: Spend
}

/** An item's words without marks, numbering or spacing. */
export const wordingOf = (lines: Draft[]): string =>
  lines
    .map(({ runs }) =>
      textOf(runs)
        .replace(/[\s✅✔☑✓☐☒⬜]|\ufe0f/g, (mark) => (/\s/.test(mark) ? ' ' : ''))
        .replace(/^ *\d+[.)] /, ''),
    )
    .join('')
    .replaceAll(' ', '')

/** Link targets count, as "Review [this](…)" is other work with another target. */
export function keyOf(lines: Draft[]): string {
  const targets = new Set(lines.flatMap(({ runs }) => runs.flatMap(({ href }) => href ?? [])))
  return digest([wordingOf(lines), ...targets].join('\n'), 16)
}

/** In "api: merge #12" the number may be either repository's. */
function repositoryOf(text: string, { names, group }: Context): string | null {
  const lead = /^\W{0,6}(?:in |on )?([\w./-]{1,140})(?: repo)?(?:[:\]]|, | [—–] )/i.exec(text)?.[1] ?? ''
  const named = mayBeSlug(lead) && !lead.includes('.') ? lead.toLowerCase() : names.get(lead)?.repository
  return named === undefined || named === group.repository ? group.repository : null
}

/** An item's lines with their references linked, and link definitions for the short names that it did not teach itself. */
export function linkItem(drafts: Draft[], context: Context): { lines: Line[]; refs: string[]; definitions: string[] } {
  const { names, group, titles, spend } = context
  const text = drafts.map(({ runs }) => textOf(runs)).join('\n')
  const scope: Scope = { names, repository: repositoryOf(text, context), pointers: pointersIn(text, titles) }
  const refs = new Set<string>()
  const definitions = new Map<string, string>()
  const carry = (ref: string): void => {
    if (!refs.has(ref)) spend('references', 1)
    refs.add(ref)
  }

  const lines = drafts.map(({ runs, ...line }): Line => {
    const linked = linkReferences(runs, scope)
    const plain = textOf(runs)
    linked.refs.forEach(carry)
    for (const {
      name,
      repository,
      start,
      refs: [ref = ''],
    } of linked.mentions) {
      const attached = plain.startsWith(`${name}#`, start)
      if (!name || !ref.includes('/') || definitions.has(name) || (attached && repository === names.sibling(name)))
        continue
      definitions.set(name, `[${name}#${ref.split('#')[1]}]: ${names.write(ref)}`)
    }
    spend(
      'expanded',
      linked.runs.reduce((sum, { href = '' }) => sum + href.length, 0),
    )
    return { ...line, spans: linked.runs.map(compact) }
  })
  group.refs.forEach(carry)
  return { lines, refs: [...refs], definitions: [...definitions.values()] }
}
