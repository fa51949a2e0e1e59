import { OndeckError } from '../errors.ts'
import { digest } from '../text/digest.ts'
import { isDone } from './done.ts'
import type { Entry } from './entries.ts'
import { createGrouper } from './groups.ts'
import { keyOf, linkItem, wordingOf } from './item.ts'
import { createBudget, type Spend } from './limits.ts'
import { linesOf } from './lines.ts'
import { inlineLinks, parseBlocks } from './markdown.ts'
import { type Names, namesOf } from './names.ts'
import { normalise } from './normalise.ts'
import { outlineOf } from './outline.ts'
import { select, selectSection } from './select.ts'
import { textOf } from './spans.ts'
import type { ParsedHandoff, ParsedItem, ReadOptions, Source } from './types.ts'

function admit(source: Source, spend: Spend): string {
  // Each character is at least a byte, so a huge text is refused before it is encoded.
  spend('bytes', source.markdown.length)
  spend('bytes', new TextEncoder().encode(source.markdown).length - source.markdown.length)
  return normalise(source)
}

/** An item, and what makes it the same work as one in another source, where links and emphasis may differ. */
type Candidate = Omit<ParsedItem, 'id'> & { sameness: string }

function parseEntries(entries: Entry[], names: Names, spend: Spend): Candidate[] {
  spend('items', entries.length)
  const groupOf = createGrouper(names)
  const titles = new Map<string, string>()
  const parsed = entries.map((entry) => {
    const group = groupOf(entry.path)
    spend('expanded', group.name.length + entry.text.length)
    const drafts = linesOf(entry.text)
    if (entry.number)
      titles.set(
        `${Number.parseInt(entry.number, 10)} ${group.name.slice(0, 200)}`,
        textOf(drafts[0]?.runs ?? []).slice(0, 80),
      )
    return { entry, group, drafts }
  })

  return parsed.map(({ entry: { number, checked, prose, text }, group, drafts }) => {
    const { lines, refs, definitions } = linkItem(drafts, {
      names,
      group,
      spend,
      titles: (other) =>
        other === number?.slice(0, -1) ? undefined : titles.get(`${other} ${group.name.slice(0, 200)}`),
    })
    const missing = definitions.filter((definition) => !text.includes(definition))
    return {
      key: keyOf(drafts),
      group: group.name,
      number,
      checked,
      done: isDone(checked, drafts),
      prose,
      text: missing.length > 0 ? `${text}\n\n${missing.join('\n')}` : text,
      lines,
      refs,
      sameness: `${wordingOf(drafts)
        .toLowerCase()
        .replace(/[.。]$/, '')} ${refs.toSorted().join()}`,
    }
  })
}

function merge(batches: Candidate[][]): ParsedItem[] {
  const items: ParsedItem[] = []
  const earlier = new Set<string>()
  const uses = new Map<string, number>()
  for (const batch of batches) {
    for (const { sameness, ...item } of batch) {
      if (earlier.has(sameness)) continue
      const use = uses.get(item.key) ?? 0
      uses.set(item.key, use + 1)
      items.push({ id: digest(`${item.key} ${use}`, 12), ...item })
    }
    for (const { sameness } of batch) earlier.add(sameness)
  }
  return items
}

/**
 * Reads the list out of a hand-off's sources. A later source adds only the items that the earlier ones lack.
 *
 * @throws {OndeckError} `invalid` for a source that is empty or not text, or a `section` that is not there;
 * `too_large` past a limit.
 * @example
 * readHandoff([{ source: 'HANDOFF.md', markdown: '## Next\n- Merge #12' }], { repository: 'acme/web' })
 */
export function readHandoff(sources: Source[], options: ReadOptions): ParsedHandoff {
  const spend = createBudget()
  const texts = sources.map((source) => {
    const text = admit(source, spend)
    if (!source.markdown.trim())
      throw new OndeckError('invalid', `${source.source} is empty. Write the next steps in it.`)
    return text
  })
  const outlines = texts.map((text) => outlineOf(text, spend))
  const names = namesOf(texts, options)
  const read = (batches: Entry[][]): ParsedItem[] =>
    merge(batches.map((entries) => parseEntries(entries, names, spend)))

  if (options.section !== undefined) {
    const items = read(selectSection(outlines, options.section))
    return { items, notices: items.length > 0 ? [] : [`Nothing stands under "${options.section}".`] }
  }
  const selections = outlines.map((outline, at) => select(outline, sources[at] as Source))
  return {
    items: read(selections.flatMap(({ batches }) => batches)),
    notices: selections.flatMap(({ notices }) => notices),
  }
}

/** Whether a source has a list under a heading that is recognised. Throws as {@link readHandoff} does, unless it is empty. */
export function hasList(source: Source): boolean {
  const spend = createBudget()
  return select(outlineOf(admit(source, spend), spend), source).recognised
}

/**
 * Reads the text of one item.
 *
 * @example readItem('Merge #12', { repository: 'acme/web' }).refs // ['acme/web#12']
 */
export function readItem(markdown: string, options: ReadOptions): Pick<ParsedItem, 'lines' | 'refs'> {
  const spend = createBudget()
  const text = admit({ source: 'The item', markdown }, spend).trim()
  const env = {}
  parseBlocks(text, env)
  const names = namesOf([text], options)
  const context = { names, group: { repository: names.own, refs: [] }, titles: () => undefined, spend }
  const { lines, refs } = linkItem(linesOf(inlineLinks(text, env, spend)), context)
  return { lines, refs }
}
