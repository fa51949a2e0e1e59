import * as z from 'zod/mini'
import { LIMITS } from '../../history/limits.ts'
import { MATCH_MODES, type MatchMode } from '../../history/search/types.ts'
import { ROLES } from '../../history/turn-text.ts'
import { described } from '../operation.ts'
import {
  engine,
  filters,
  historyOperation,
  project,
  sessionId,
  sessionSummary,
  shortText,
  whole,
} from './history-fields.ts'
import { hitsForModel, hitsText } from './history-search-views.ts'

const role = z.enum(ROLES)

/** `any` is the older way to give `match`. */
function modeOf(any: boolean | undefined): MatchMode {
  if (any === undefined) return 'ranked'
  return any ? 'any' : 'all'
}

export const searchSessions = historyOperation({
  name: 'searchSessions',
  description:
    'Search past and running sessions by a question, words or a pasted error. One hit a session, the best first.',
  scope: 'read',
  checksProjects: true,
  route: { method: 'GET', path: '/api/history/search' },
  tool: {
    name: 'session_search_output',
    defaults: { limit: 5 },
    omit: ['any', 'around', 'current_project'],
    text: hitsForModel,
  },
  command: { name: 'session search', argument: { field: 'q', label: 'QUERY' } },
  input: () =>
    z.object({
      q: z.optional(described('Words; a "quoted phrase" must occur', shortText(LIMITS.queryChars))),
      match: z.optional(described('all: every word must occur', z.enum(MATCH_MODES))),
      file: z.optional(described('Only sessions that changed or read this file or folder', shortText(1000))),
      ref: z.optional(described('Only sessions that worked on this owner/repo#41', shortText(LIMITS.queryChars))),
      role: z.optional(role),
      session: z.optional(described('Every match in this one session', sessionId)),
      limit: z._default(described('Most hits', whole(1, LIMITS.hits)), 20),
      offset: z._default(described('Hits to pass over', whole(0)), 0),
      around: z.optional(described('With session: start with the match at this byte of its log', whole(0))),
      any: z.optional(described('One term is enough, even beside a quoted phrase', z.boolean())),
      current_project: z.optional(described('The project that wins a tie', project)),
      ...filters,
    }),
  output: () =>
    z.object({
      engine,
      hits: z.array(
        z.object({
          ...sessionSummary,
          match_snippet: z.string(),
          highlights: z.array(z.tuple([z.number(), z.number()])),
          offset: z.number(),
          role: z.nullable(role),
          missing: z.array(z.string()),
          matches: z.number(),
          matches_exact: z.boolean(),
          file_use: z.nullable(z.enum(['changed', 'read'])),
          outcome: z.nullable(z.string()),
        }),
      ),
      total: z.number(),
      offset: z.number(),
      next_offset: z.nullable(z.number()),
      prefixes: z.array(z.string()),
      no_sessions: z.boolean(),
    }),
  handler({ any, match, ...input }, history, caller) {
    const request = { ...input, match: match ?? modeOf(any), projects: caller.projects }
    return { engine: null, ...history.search(request) }
  },
  text: hitsText,
  unreachable: (cause) => ({
    engine: cause,
    hits: [],
    total: 0,
    offset: 0,
    next_offset: null,
    prefixes: [],
    no_sessions: false,
  }),
})
