import { descendants, isSection, type Section } from '../markdown/outline.ts'
import type { Correction, ParsedHandoff } from '../types.ts'
import { type Entry, entriesOf } from './entries.ts'
import { namesTrouble, wordsOf } from './headings.ts'

const pathsIn = (path: Section[]): Section[][] => [
  path,
  ...(path.at(-1) as Section).children.filter(isSection).flatMap((section) => pathsIn([...path, section])),
]

/** The batches, with the sections that the user took onto the list and without those taken off. */
export function correct(root: Section, batches: Entry[][], corrections: Correction[]): Entry[][] {
  const wanted = new Map(corrections.map(({ section, on }) => [wordsOf(section), on]))
  const added = pathsIn([root]).filter((path) => wanted.get(wordsOf(path.at(-1)?.name ?? '')))
  const isOff = ({ path }: Entry): boolean => path.some(({ name }) => wanted.get(wordsOf(name)) === false)
  return [...batches, ...added.map((path) => entriesOf(path))].map((batch) => batch.filter((entry) => !isOff(entry)))
}

/** All of a source that is not on the list. */
export function restOf(root: Section, source: string, entries: Entry[]): Pick<ParsedHandoff, 'rest' | 'sections'> {
  const listed = new Set(entries.flatMap(({ node }) => (isSection(node) ? descendants(node) : [node])))
  const parts = pathsIn([root]).map((sections) => {
    const { name: heading, children } = sections.at(-1) as Section
    const place = { source, heading, path: sections.slice(1, -1).map(({ name }) => name) }
    const markdown = children.flatMap((node) => (isSection(node) || listed.has(node) ? [] : node.raw)).join('\n\n')
    return { place, markdown, taken: children.some((node) => listed.has(node)) }
  })
  return {
    rest: parts
      .filter(({ markdown }) => markdown)
      .map(({ place, markdown }) => ({ ...place, markdown, mayHoldWork: namesTrouble(place.heading) })),
    sections: parts.map(({ place, taken }) => ({ ...place, taken, reasons: [] })),
  }
}
