import { headingKey, wordsOf } from '../lexicon/words.ts'
import { isHeading, type Section, sectionsIn } from '../markdown/outline.ts'
import type { Correction, Source } from '../types.ts'
import { entriesOf, hasBox } from './entries.ts'

/** A section that is on the list or off it whatever its signs are. */
export interface Choice {
  on: boolean
  reason: string
  /** It holds for the sections inside too. Otherwise those are weighed. */
  inherited?: boolean
  /** Only its unchecked lines count, and only those that the list does not have yet. */
  leftovers?: boolean
}

export interface Choices {
  sections: Map<Section, Choice>
  /** Holds for every other section, where only the chosen ones count. */
  exclusive?: Choice
}

const isOverview = ({ name }: Section): boolean => /^overview(?: \d+)*$/.test(wordsOf(name))
const isTodo = ({ name }: Section): boolean => /^to ?dos?$/.test(wordsOf(name))

/** Under another file name, session notes show by their comment, or by boxes that an ordinary overview would not have. */
function looksLikeNotes(overview: Section, hasTodo: boolean, markdown: string): boolean {
  if (overview.children.length > 0 && /<!--\s*session-\w/.test(markdown)) return true
  if (sectionsIn(overview).some(({ children }) => children.some(hasBox))) return true
  return entriesOf([overview]).some(({ checked, number }) => checked !== null && (number !== null || hasTodo))
}

/** Session notes keep their list under "Overview", in groups, and what is left over under "Todo". */
export function sessionNoteChoices(root: Section, { source, markdown }: Source): Choices {
  const headings = sectionsIn(root).filter(isHeading)
  const overviews = headings.filter(isOverview)
  const todos = headings.filter(isTodo)
  const byPath = /(?:^|[\\/])session-notes[\\/][^\\/]+$/.test(source) && overviews.length + todos.length > 0
  const sections = new Map<Section, Choice>()
  if (!byPath && !overviews.some((overview) => looksLikeNotes(overview, todos.length > 0, markdown)))
    return { sections }

  for (const todo of todos)
    sections.set(todo, { on: true, inherited: true, leftovers: true, reason: 'session notes keep to-dos here' })
  for (const section of overviews.flatMap((overview) => [overview, ...sectionsIn(overview).filter(isHeading)])) {
    sections.set(section, { on: true, reason: 'session notes keep their list here' })
  }
  const exclusive = { on: false, reason: 'session notes keep their list under "Overview" and "Todo"' }
  return byPath ? { sections, exclusive } : { sections }
}

/** The sections with one of these headings, and no others. */
export function namedChoices(root: Section, headings: Set<string>): Choices {
  const named = sectionsIn(root).filter(({ name }) => headings.has(name))
  return {
    sections: new Map(named.map((section) => [section, { on: true, reason: 'it was asked for' }])),
    exclusive: { on: false, reason: 'another section was asked for' },
  }
}

export function applyCorrections(root: Section, { sections }: Choices, corrections: Correction[]): void {
  if (corrections.length === 0) return
  const wanted = new Map(corrections.map(({ section, on }) => [headingKey(section), on]))
  for (const section of sectionsIn(root)) {
    const on = wanted.get(headingKey(section.name))
    if (on === undefined) continue
    if (!on) for (const inner of sectionsIn(section)) sections.delete(inner)
    sections.set(section, { on, inherited: !on, reason: `a correction took it ${on ? 'onto' : 'off'} the list` })
  }
}
