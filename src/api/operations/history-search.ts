import * as z from 'zod/mini'
import { LIMITS } from '../../history/limits.ts'
import type { Hit } from '../../history/types.ts'
import { oneLine, type Style } from '../../text/terminal.ts'
import { described } from '../operation.ts'
import { engine, filters, historyOperation, sessionSummary, shortText, whole } from './history-fields.ts'
import { type Answer, heading, unreadable, type View } from './history-views.ts'

function highlighted({ match_snippet: snippet, highlights }: Hit, style: Style): string {
  let text = ''
  let from = 0
  for (const [start, end] of highlights) {
    text += oneLine(snippet.slice(from, start)) + style.paint('yellow', oneLine(snippet.slice(start, end)))
    from = end
  }
  return text + oneLine(snippet.slice(from))
}

function hitsText({ engine, hits }: Answer<{ hits: Hit[] }>, view: View): string {
  if (engine) return unreadable(engine)
  const blocks = hits.map((hit) => {
    const open = view.style.paint('dim', `ondeck session log ${oneLine(hit.session_id)} --offset ${hit.offset}`)
    return `${heading(hit, [], view)}\n  ${highlighted(hit, view.style)}\n  ${open}`
  })
  return blocks.join('\n\n') || 'No session matches.'
}

export const searchSessions = historyOperation({
  name: 'searchSessions',
  description:
    'Search what past and running sessions said and printed, such as an error seen before. One hit a session.',
  scope: 'read',
  route: { method: 'GET', path: '/api/history/search' },
  tool: { name: 'session_search_output' },
  command: { name: 'session search', argument: { field: 'q', label: 'QUERY' } },
  input: z.object({
    q: described('Words and "quoted phrases"; all must occur', shortText(LIMITS.queryChars)),
    limit: z._default(described('Most hits', whole(1, LIMITS.hits)), 20),
    any: z._default(described('One term is enough', z.boolean()), false),
    ...filters,
  }),
  output: z.object({
    engine,
    hits: z.array(
      z.object({
        ...sessionSummary,
        match_snippet: z.string(),
        highlights: z.array(z.tuple([z.number(), z.number()])),
        offset: z.number(),
      }),
    ),
  }),
  handler: (input, history) => ({ engine: null, hits: history.search(input) }),
  text: hitsText,
  unreachable: (cause) => ({ engine: cause, hits: [] }),
})
