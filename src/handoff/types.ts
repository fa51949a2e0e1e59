import type { ItemReferences } from './references/types.ts'

/** A run of text in one style. A bare string has none. */
export type Span =
  | string
  | {
      text: string
      bold?: true
      italic?: true
      code?: true
      strike?: true
      /** Only ever an absolute http or https address. */
      href?: string
    }

/** One line of an item, already parsed, so that no view needs a Markdown parser. Wrapped lines are joined. */
export interface Line {
  /** 0 for the item's own text, 1 for its sub-bullets, and so on. */
  depth: number
  /** A sub-bullet's marker: `-`, `2.`, `[ ]` or `[x]`. Absent on the item's first line and on paragraphs. */
  marker?: string
  /** A line of a code block: its spacing is kept. */
  pre?: true
  spans: Span[]
}

export interface ParsedItem extends ItemReferences {
  /** Unique in its hand-off, and the same in any hand-off that carries the same text. */
  id: string
  /** Equal for two items whose text differs only in numbering, check marks, bullets or spacing. */
  key: string
  /** The heading or label that it stands under, as plain text. */
  group: string
  /** Its number as written (`3.`), if it has one. */
  number: string | null
  /** Its check box, if it has one. */
  checked: boolean | null
  /** The hand-off itself marks all of it as finished. */
  done: boolean
  /** A plain paragraph under a next-work heading. */
  prose: boolean
  /** A note that stands inside the list ("Blockers: none", a status line). It is not open work. */
  aside?: true
  /** Its Markdown, sub-bullets included, without its own bullet, number or check box. */
  text: string
  lines: Line[]
}

/** Where a section is. */
export interface SectionPlace {
  /** The file's name. */
  source: string
  /** Its heading or label as plain text; empty for what stands above the first heading. */
  heading: string
  /** The headings above it, outermost first. */
  path: string[]
}

/** What stands right under one heading and is not on the list. */
export interface RestPart extends SectionPlace {
  /** As written, without the heading. Empty where the heading is all that there is. */
  markdown: string
  mayHoldWork: boolean
}

/** Why a section was taken onto the list, or left. */
export interface SectionReading extends SectionPlace {
  taken: boolean
  /** Short phrases, such as "its heading names next work (+6)". */
  reasons: string[]
}

/** Takes a section onto the list or off it, whatever the reader makes of it. */
export interface Correction {
  /** Its heading. Case, emoji and punctuation do not matter. */
  section: string
  on: boolean
}

export interface ParsedHandoff {
  items: ParsedItem[]
  /** A section was recognised as the list. Otherwise `items`, if there are any, are a guess. */
  hasList: boolean
  /** All that is not on the list: the parts that may hold work, then the others, each in the file's order. */
  rest: RestPart[]
  sections: SectionReading[]
  /** What a reader must be told about how the list was found, one sentence each. */
  notices: string[]
}

export interface Source {
  /** The file's name, as shown to the user. */
  source: string
  markdown: string
}

const BETWEEN_SOURCES = ' + '

/** What a hand-off of these files is called. */
export const sourceName = (sources: Source[]): string => sources.map(({ source }) => source).join(BETWEEN_SOURCES)

/** The files in such a name. */
export const sourcesIn = (name: string): string[] => name.split(BETWEEN_SOURCES)

export interface ReadOptions {
  /** The `owner/repo` that bare numbers belong to; null where the project is not on GitHub. */
  repository: string | null
  /** Short names from `.ondeck.json`: `{ web: 'acme/web' }`. */
  aliases?: Record<string, string>
  /** Take the list from under this heading. */
  section?: string
  /** Of two for one section, the later counts. One for a section that is not there does nothing. */
  corrections?: Correction[]
  /** Where GitHub's pages are: `https://github.com`, unless the project is on GitHub Enterprise. */
  webUrl?: string
  /** The project is on another host than that GitHub, so only links to it are resolved. */
  onOtherHost?: boolean
}
