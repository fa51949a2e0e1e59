/** Turns a source into its outline, and remembers the outlines of files that are about to be read in full. */
import { OndeckError } from '../errors.ts'
import { MAX_BYTES, type Spend } from './limits.ts'
import { type Normalised, normalise } from './markdown/normalise.ts'
import { outlineOf, type Section } from './markdown/outline.ts'
import type { Source } from './types.ts'

interface Outline extends Normalised {
  root: Section
  /** What copying its link definitions spent of the limit on expanded text. */
  expanded: number
}

export type ParsedSource = Source & Outline

/** Counts a source against the limit on size, before anything is done with it. */
export function admit(source: Source, spend: Spend): Source {
  // Each character is at least a byte, so a huge text is refused before it is encoded.
  spend('bytes', source.markdown.length)
  spend('bytes', new TextEncoder().encode(source.markdown).length - source.markdown.length)
  return source
}

/** By their text, since the store gets copies of what discovery read. The oldest is first. */
const remembered = new Map<string, Outline>()

/** Keeps an outline for the next `parse` of the same text. No more text is kept than one hand-off may have. */
export function keepParsed({ source, markdown, ...outline }: ParsedSource): void {
  remembered.set(markdown, outline)
  let size = [...remembered.keys()].reduce((sum, text) => sum + text.length, 0)
  for (const text of remembered.keys()) {
    if (size <= MAX_BYTES) return
    remembered.delete(text)
    size -= text.length
  }
}

export function parse({ source, markdown }: Source, spend: Spend): ParsedSource {
  const known = remembered.get(markdown)
  if (known) {
    remembered.delete(markdown)
    spend('expanded', known.expanded)
    return { source, markdown, ...known }
  }
  const normalised = normalise({ source, markdown })
  if (!markdown.trim()) throw new OndeckError('invalid', `${source} is empty. Write the next steps in it.`)
  let expanded = 0
  const root = outlineOf(normalised.text, (limit, amount) => {
    expanded += amount
    spend(limit, amount)
  })
  return { source, markdown, ...normalised, root, expanded }
}
