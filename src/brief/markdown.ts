import { writeHandoff } from '../handoff/write.ts'
import { inert, oneLine } from '../text/terminal.ts'
import { factsOf, factText } from './freshness.ts'
import type { Brief } from './types.ts'
import { CHANGE_WORDS, headline, remarksOf } from './wording.ts'

/** Other people's words, in a form that Markdown leaves alone. */
const literal = (text: string): string => oneLine(text).replace(/[\\`*_[\]<>~|]/g, '\\$&')

const section = (heading: string, lines: string[]): string[] =>
  lines.length ? [`## ${heading}\n\n${lines.map((line) => `- ${literal(line)}`).join('\n')}`] : []

/**
 * The reconciled list as the start of the next hand-off. Open items keep their text, and so their `carried_since`;
 * everything else stands under headings that are not read as the list.
 */
export function draftMarkdown(brief: Brief, now: number): string {
  const header = factsOf(brief.freshness).map((fact) => factText(fact, now))
  const open = brief.items.filter(({ state }) => state === 'open')
  const finished = brief.items.filter(({ state }) => state !== 'open')
  const status = brief.freshness.provisional ? 'provisional' : 'final'
  return [
    `# Hand-off\n\n${literal(`Drafted from a ${status} list. ${[...header, brief.freshness.fallback ?? []].flat().join(' · ')}`)}`,
    inert(writeHandoff(open)).trimEnd(),
    ...section(
      'Done',
      finished.map((item) => [headline(item), item.reason ?? item.notes.at(-1)?.text ?? []].flat().join(': ')),
    ),
    ...section('Remarks', [
      ...remarksOf(brief),
      ...open.flatMap((item) => item.notes.map(({ op, text }) => `${headline(item)} (${CHANGE_WORDS[op]}): ${text}`)),
    ]),
    ...section(
      'GitHub activity',
      brief.new.map(({ ref, event, title }) => `${event} ${ref} ${JSON.stringify(title)}`),
    ),
  ].join('\n\n')
}
