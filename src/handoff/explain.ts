import type { SectionReading } from './types.ts'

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
