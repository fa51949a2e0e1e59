/**
 * The reader. A source goes through four steps:
 *
 * 1. `markdown/` makes an outline of its sections.
 * 2. `sections/` weighs the signs of each section, with the words of `lexicon/`, and selects the list's entries.
 * 3. `references/` reads each entry's references, which makes it an item.
 * 4. What was not selected becomes the rest.
 */
import { findHeadings } from './explain.ts'
import { withFileLinks } from './file-links.ts'
import { merge, type UnmergedItem } from './identity.ts'
import { createBudget } from './limits.ts'
import { linesOf } from './markdown/lines.ts'
import { inlineLinks, parseBlocks } from './markdown/markdown.ts'
import { normalise } from './markdown/normalise.ts'
import { sectionsIn } from './markdown/outline.ts'
import { forgetAnswers } from './memo.ts'
import { admit, keepParsed, type ParsedSource, parse } from './parse.ts'
import { readGroup } from './references/groups.ts'
import { linkItem, parseEntries } from './references/item.ts'
import { namesOf } from './references/names.ts'
import type { ItemReferences } from './references/types.ts'
import { withAsides } from './sections/asides.ts'
import { applyCorrections, namedChoices, sessionNoteChoices } from './sections/choices.ts'
import type { Entry } from './sections/entries.ts'
import { explainSections, restOf } from './sections/rest.ts'
import { type Selection, select } from './sections/select.ts'
import type { ParsedHandoff, ParsedItem, ReadOptions, RestPart, Source } from './types.ts'

/** In merge order: a later batch adds only what the earlier ones lack. */
function batchesOf({ sections, entries }: Selection): Entry[][] {
  const leftovers = new Set(sections.flatMap(({ choice, listed }) => (choice?.leftovers ? listed : [])))
  return [entries.filter((entry) => !leftovers.has(entry)), [...leftovers]]
}

function noticesOf({ recognised, outdated, entries }: Selection, source: string): string[] {
  if (recognised) return outdated ? [`The newest session in ${source} has no list, so an earlier one's is shown.`] : []
  const shown = entries[0]?.aside ? 'its lists are shown as notes' : 'its likeliest lists are shown'
  if (entries.length > 0) return [`No section of ${source} reads as next work, so ${shown}.`]
  return [`No list of next work was found in ${source}; write one under "## Next steps".`]
}

function frontMatterOf({ source, frontMatter }: ParsedSource): RestPart[] {
  const markdown = frontMatter.replace(/^/gm, '    ')
  return frontMatter ? [{ source, heading: 'Front matter', path: [], markdown, mayHoldWork: false }] : []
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
  forgetAnswers()
  const spend = createBudget()
  const parsed = sources.map((source) => admit(source, spend)).map((source) => parse(source, spend))
  const { section, corrections = [] } = options
  const headings = (): string[] => parsed.flatMap(({ root }) => sectionsIn(root).map(({ name }) => name))
  const asked = section === undefined ? undefined : new Set(findHeadings(headings(), section))

  const files = parsed.map((file) => {
    const choices = asked ? namedChoices(file.root, asked) : sessionNoteChoices(file.root, file)
    if (!asked) applyCorrections(file.root, choices, corrections)
    return { ...file, selection: select(file.root, file.source, choices) }
  })

  const texts = parsed.map(({ text }) => text)
  const names = namesOf(texts, options)
  const itemsOf = (batch: Entry[], source: string): UnmergedItem[] => {
    const unmerged = parseEntries(withAsides(batch), names, options, spend)
    for (const { item } of unmerged) item.lines = withFileLinks(item.lines, source, options)
    return unmerged
  }
  const items = merge(
    files.flatMap(({ selection, source }) => batchesOf(selection).map((batch) => itemsOf(batch, source))),
  )
  const rest = files.flatMap((file) => [...frontMatterOf(file), ...restOf(file.selection, file.source)])
  const notices = asked ? [] : files.flatMap(({ selection, source }) => noticesOf(selection, source))
  if (asked && items.length === 0) notices.push(`Nothing stands under "${section}".`)
  return {
    items,
    hasList: asked !== undefined || files.some(({ selection }) => selection.recognised),
    rest: rest.toSorted((a, b) => Number(b.mayHoldWork) - Number(a.mayHoldWork)),
    sections: files.flatMap(({ selection, source }) => explainSections(selection, source, spend)),
    notices,
  }
}

/** What discovery needs to know of a file to choose among several. */
export interface FileSummary {
  /** It has a list that is not a guess. */
  hasList: boolean
  /** How many pieces of work the reader found, or guessed. */
  items: number
}

/** Finds a file's list without reading its items. A `readHandoff` that follows does not parse it again. */
export function survey(source: Source): FileSummary {
  if (!source.markdown.trim()) return { hasList: false, items: 0 }
  const spend = createBudget()
  const file = parse(admit(source, spend), spend)
  keepParsed(file)
  const { recognised, entries } = select(file.root, file.source, sessionNoteChoices(file.root, file))
  return { hasList: recognised, items: entries.filter(({ aside }) => !aside).length }
}

/**
 * Reads the text of one item.
 *
 * @example readItem('Merge #12', { repository: 'acme/web' }).refs // ['acme/web#12']
 */
export function readItem(markdown: string, options: ReadOptions): Pick<ParsedItem, 'lines'> & ItemReferences {
  forgetAnswers()
  const spend = createBudget()
  const text = normalise(admit({ source: 'The item', markdown }, spend)).text.trim()
  const env = {}
  parseBlocks(text, env)
  const names = namesOf([text], options)
  const context = { names, group: readGroup('', names), spend }
  const item = linkItem(linesOf(inlineLinks(text, env, spend)), context)
  return { ...item, lines: withFileLinks(item.lines, '', options) }
}
