import { createHighlighter, type HighlightOptions } from '../../../src/history/search/highlights.ts'
import type { Hit, SearchResult } from '../../../src/history/search/types.ts'
import { byId, setText } from '../dom.ts'
import { fromAddress, readHistory } from '../history/requests.ts'
import { SEARCH_FIELDS } from '../history/rows.ts'
import type { DrawOptions } from './turns.ts'

const PAGE = 50

type HighlightOf = DrawOptions['highlightOf']

const NO_MARKS: HighlightOf = () => () => []

/** The matches of the address's query in one session, as the server finds them, and the reader's way through them. */
export interface Matches {
  /** The same function for as long as the same things are marked. */
  highlightOf: HighlightOf
  /** The number of the match that the reader is at, from 0. */
  index: number
  /** Asks the server: from the match at a byte of the log on, or else from the present one. */
  load(around?: number): Promise<void>
  /** Goes on by so many matches, round the ends, and gives the one reached. */
  step(by: number): Promise<Hit | undefined>
}

export function createMatches(session: string, index: number): Matches {
  let page: SearchResult | undefined
  let marking = ''

  function showCount(): void {
    const total = page?.total ?? 0
    setText(byId('count'), page ? `${Math.min(matches.index + 1, total)} of ${total}` : '')
    for (const id of ['previous', 'next']) byId(id).hidden = !total
  }

  /** Marks by the server's own code, and with the words that its search took for prefixes. */
  function updateMarks(): void {
    const { q = '', role, ...search } = fromAddress(SEARCH_FIELDS)
    const options = { ...search, prefixes: page?.prefixes, project: page?.hits[0]?.project } as HighlightOptions
    const wanted = page?.total ? JSON.stringify([q, role, options]) : ''
    if (wanted === marking) return
    marking = wanted
    const highlight = wanted && createHighlighter(q, options)
    matches.highlightOf = highlight ? (turn) => (!role || turn.role === role ? highlight : NO_MARKS(turn)) : NO_MARKS
  }

  async function readPage(from: { offset: number } | { around: number }): Promise<void> {
    const search = fromAddress(SEARCH_FIELDS)
    const isAsked = search.q || search.ref || search.file
    page = isAsked ? await readHistory<SearchResult>('search', { ...search, session, limit: PAGE, ...from }) : undefined
  }

  const pageOf = (number: number): { offset: number } => ({ offset: number - (number % PAGE) })

  const matches: Matches = {
    highlightOf: NO_MARKS,
    index,
    async load(around) {
      await readPage(around === undefined ? pageOf(matches.index) : { around })
      if (around !== undefined) matches.index = page?.offset ?? 0
      if (page?.total && matches.index >= page.total) {
        matches.index = 0
        await readPage(pageOf(0))
      }
      updateMarks()
      showCount()
    },
    async step(by) {
      if (!page?.total) return undefined
      const wanted = (matches.index + by + page.total) % page.total
      if (!page.hits[wanted - page.offset]) await readPage(pageOf(wanted))
      matches.index = wanted
      showCount()
      return page.hits[wanted - page.offset]
    },
  }
  return matches
}
