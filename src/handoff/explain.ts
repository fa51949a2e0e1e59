import { OndeckError } from '../errors.ts'
import { headingKey } from './lexicon/words.ts'
import type { SectionReading } from './types.ts'

function quoted(headings: string[]): string {
  const shown = headings.slice(0, 50).map((name) => `"${name.length > 80 ? `${name.slice(0, 80)}…` : name}"`)
  return shown.join(', ') + (headings.length > 50 ? ` and ${headings.length - 50} more` : '')
}

/**
 * The headings that a user means by a name: those that it spells in full, or else those that it is part of.
 *
 * @throws {OndeckError} `invalid` if there are none.
 */
export function findHeadings(headings: string[], name: string): string[] {
  const distinct = [...new Set(headings)].filter(Boolean)
  const wanted = headingKey(name)
  const whole = distinct.filter((heading) => headingKey(heading) === wanted)
  const found = whole.length > 0 ? whole : distinct.filter((heading) => wanted && headingKey(heading).includes(wanted))
  if (found.length > 0) return found
  const choice = distinct.length > 0 ? `Its headings are ${quoted(distinct)}.` : 'It has no headings.'
  throw new OndeckError('invalid', `The hand-off has no heading ${quoted([name])}. ${choice}`)
}

/**
 * The full heading of the one section that a user means by a name, as a correction needs it.
 *
 * @throws {OndeckError} `invalid` if the name fits no heading, or several.
 */
export function findSection(sections: Pick<SectionReading, 'heading'>[], name: string): string {
  const found = findHeadings(
    sections.map(({ heading }) => heading),
    name,
  )
  if (new Set(found.map(headingKey)).size === 1) return found[0] as string
  throw new OndeckError('invalid', `${quoted([name])} fits several headings: ${quoted(found)}. Give more of it.`)
}

/** What `--explain` prints: each section, whether it is on the list, and why. Not yet made safe for a terminal. */
export function explanationOf(sections: SectionReading[]): string {
  const lines: string[] = []
  for (const [at, { source, heading, path, taken, reasons }] of sections.entries()) {
    if (sections[at - 1]?.source !== source) lines.push(...(at > 0 ? [''] : []), source)
    const indent = '  '.repeat(path.length)
    lines.push(`  ${taken ? 'taken' : 'left '}  ${indent}${heading || '(above the first heading)'}`)
    if (reasons.length > 0) lines.push(`         ${indent}  ${reasons.join('; ')}`)
  }
  return lines.join('\n')
}
