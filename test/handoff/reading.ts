import { readHandoff } from '../../src/handoff/read.ts'
import type { Line, ParsedHandoff, ParsedItem, ReadOptions } from '../../src/handoff/types.ts'

export const OPTIONS: ReadOptions = { repository: 'Acme/Web' }

export const read = (markdown: string, options: Partial<ReadOptions> = {}, source = 'HANDOFF.md'): ParsedHandoff =>
  readHandoff([{ source, markdown }], { ...OPTIONS, ...options })

export const textsOf = (markdown: string): string[] => read(markdown).items.map(({ text }) => text)

/** What counts as work to be done. */
export const openOf = (markdown: string, source?: string): string[] =>
  read(markdown, {}, source).items.flatMap(({ text, done, aside }) => (done || aside ? [] : text))

/** The item that one bullet under "Next steps" gives. */
export const itemOf = (bullet: string, options: Partial<ReadOptions> = {}): ParsedItem =>
  read(`## Next steps\n- ${bullet}`, options).items[0] as ParsedItem

export const shown = ({ spans }: Line): string =>
  spans.map((span) => (typeof span === 'string' ? span : span.text)).join('')
