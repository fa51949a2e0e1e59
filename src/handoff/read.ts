import { OndeckError } from '../errors.ts'
import { merge } from './identity.ts'
import { createBudget, type Spend } from './limits.ts'
import { linesOf } from './markdown/lines.ts'
import { inlineLinks, parseBlocks } from './markdown/markdown.ts'
import { normalise } from './markdown/normalise.ts'
import { outlineOf } from './markdown/outline.ts'
import { readGroup } from './references/groups.ts'
import { linkItem, parseEntries } from './references/item.ts'
import { namesOf } from './references/names.ts'
import type { ItemReferences } from './references/types.ts'
import type { Entry } from './sections/entries.ts'
import { correct, restOf } from './sections/rest.ts'
import { select, selectSection } from './sections/select.ts'
import type { ParsedHandoff, ParsedItem, ReadOptions, Source } from './types.ts'

function admit(source: Source, spend: Spend): string {
  // Each character is at least a byte, so a huge text is refused before it is encoded.
  spend('bytes', source.markdown.length)
  spend('bytes', new TextEncoder().encode(source.markdown).length - source.markdown.length)
  return normalise(source)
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
    merge(batches.map((entries) => parseEntries(entries, names, options, spend)))

  const named = options.section === undefined ? undefined : selectSection(outlines, options.section)
  const selections = outlines.map((outline, at) => {
    const source = sources[at] as Source
    const selection = named ? { batches: [named[at] ?? []], notices: [], recognised: true } : select(outline, source)
    const batches = correct(outline, selection.batches, options.corrections ?? [])
    return { ...selection, batches, ...restOf(outline, source.source, batches.flat()) }
  })
  const items = read(selections.flatMap(({ batches }) => batches))
  const notices = selections.flatMap(({ notices }) => notices)
  if (named && items.length === 0) notices.push(`Nothing stands under "${options.section}".`)
  return {
    items,
    hasList: selections.some(({ recognised }) => recognised),
    rest: selections.flatMap(({ rest }) => rest).toSorted((a, b) => Number(b.mayHoldWork) - Number(a.mayHoldWork)),
    sections: selections.flatMap(({ sections }) => sections),
    notices,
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
export function readItem(markdown: string, options: ReadOptions): Pick<ParsedItem, 'lines'> & ItemReferences {
  const spend = createBudget()
  const text = admit({ source: 'The item', markdown }, spend).trim()
  const env = {}
  parseBlocks(text, env)
  const names = namesOf([text], options)
  const context = { names, group: readGroup('', names), titles: () => undefined, spend }
  return linkItem(linesOf(inlineLinks(text, env, spend)), context)
}
