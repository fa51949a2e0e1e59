import type { ParsedItem } from '../../src/handoff/types.ts'

type Labels = Partial<Record<'next' | 'not_next' | 'refs', (string | number)[]>>
type Misses = Required<Labels>

/** Letters and digits alone, so that a phrase is found whatever markup or wrapping it has. */
export const bare = (text: string | number): string =>
  String(text)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '')

const shown = ({ lines }: ParsedItem): string =>
  lines.flatMap(({ spans }) => spans.map((span) => (typeof span === 'string' ? span : span.text))).join('')

const numberOf = (ref: string | number): string => String(ref).replace(/^.*#/, '')

/** The labels that a reading gets wrong. A finished item or a note is not open, and a group's name is no item. */
export function missesOf({ next = [], not_next = [], refs = [] }: Labels, items: ParsedItem[]): Misses {
  const open = items.filter(({ done, aside }) => !done && !aside)
  const texts = open.flatMap((item) => [bare(item.text), bare(shown(item))])
  const isOpen = (phrase: string | number): boolean => texts.some((text) => text.includes(bare(phrase)))
  const found = new Set(items.flatMap((item) => item.refs.map(numberOf)))
  return {
    next: next.filter((phrase) => !isOpen(phrase)),
    not_next: not_next.filter(isOpen),
    refs: refs.filter((ref) => !found.has(numberOf(ref))),
  }
}

export function totalsOf(results: { labels: Labels; misses: Misses }[]): string {
  const line = (name: string, part: number, all: number): string =>
    `${name.padEnd(28)}${part} of ${all}${all > 0 ? ` (${((100 * part) / all).toFixed(1)}%)` : ''}`
  const labelled = (kind: keyof Labels): number => results.flatMap(({ labels }) => labels[kind] ?? []).length
  const missed = (kind: keyof Labels): number => results.flatMap(({ misses }) => misses[kind]).length
  const right = results.filter(({ misses }) => misses.next.length + misses.not_next.length === 0)
  return [
    line('Files wholly right', right.length, results.length),
    line('Next work on the list', labelled('next') - missed('next'), labelled('next')),
    line('Other lines shown as open', missed('not_next'), labelled('not_next')),
    line('References found', labelled('refs') - missed('refs'), labelled('refs')),
  ].join('\n')
}
