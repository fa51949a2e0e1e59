import { OndeckError } from '../../errors.ts'
import type { Database } from '../database.ts'
import type { TurnHead } from '../turn-text.ts'
import type { Family } from './families.ts'
import { pathQuery } from './paths.ts'
import { union } from './postings.ts'
import { type Clue, type ParsedQuery, parseQuery } from './query.ts'
import { readPassage } from './reading.ts'
import { referenceTerms, repositoryOf } from './references.ts'
import type { SearchScope } from './scope.ts'
import { canBePrefix, termOf } from './terms.ts'
import type { SearchRequest } from './types.ts'

/** All that a request looks for. */
export interface Sought extends ParsedQuery {
  /** The words that no session holds whole, and that are taken as the starts of longer ones. */
  prefixes: string[]
  /** The families that changed the file which was asked for, and those that changed or read it. */
  file?: { changed: Set<Family>; used: Set<Family> }
}

/** A reference or a file is required, and has a place next to which no word of the query stands. */
const BESIDE_THE_WORDS = { kind: 'required', id: false, first: -2, last: -2 } as const

function wordsSought(scope: SearchScope, { q, match }: SearchRequest): ParsedQuery & { prefixes: string[] } {
  if (q === undefined) return { clues: [], prefixes: [] }
  const query = parseQuery(q, { match })
  const prefixes = query.clues
    .filter(({ kind, text, expression }) => kind === 'telling' && !scope.lookUp(expression).length && canBePrefix(text))
    .map(({ text }) => text)
  return { ...(prefixes.length ? parseQuery(q, { match, prefixes }) : query), prefixes }
}

/**
 * One clue for all references, so that any of them is enough.
 * The index only knows where a number stands, so each such passage is read to see what the number means there.
 */
function referenceClue(database: Database, scope: SearchScope, refs: string, request: SearchRequest): Clue {
  const terms = referenceTerms(refs, request.current_project ?? request.project)
  const clue: Clue = {
    ...BESIDE_THE_WORDS,
    text: refs,
    expression: terms.map(({ expression }) => expression).join(' OR '),
    find: (text, project) => terms.flatMap((term) => term.find(text, project)),
  }
  const projectOf = (passage: number): string | null => scope.familyOf(passage).project
  const atHome = terms.map(({ expressionAtHome, repository }) =>
    scope.lookUp(expressionAtHome).filter((passage) => repositoryOf(projectOf(passage) ?? '') === repository),
  )
  function meansReference(passage: number): boolean {
    const reading = readPassage(database, passage, { clues: [clue], role: request.role, project: projectOf(passage) })
    return Boolean(reading?.occurrences.length)
  }
  const passages = union(scope.lookUp(clue.expression), ...atHome).filter(meansReference)
  return { ...clue, passages }
}

function fileSought(scope: SearchScope, path: string): { clue: Clue; file: Sought['file'] } {
  const { expression, name, covers } = pathQuery(path)
  const changed = scope.lookUp(expression, ['changed'])
  const familiesOf = (passages: number[]): Set<Family> => new Set(passages.map(scope.familyOf))
  const changers = familiesOf(changed)
  // Of a session that changed the file, the changes are shown.
  const read = scope.lookUp(expression, ['read']).filter((passage) => !changers.has(scope.familyOf(passage)))
  const passages = union(changed, read)
  const countsIn = ({ changes = [], reads = [] }: TurnHead): boolean => changes.some(covers) || reads.some(covers)
  return {
    clue: { ...termOf(name), ...BESIDE_THE_WORDS, passages, countsIn },
    file: { changed: changers, used: familiesOf(passages) },
  }
}

/** Turns a request's words, reference and file into clues. The file is one only where there is no other. */
export function soughtBy(database: Database, scope: SearchScope, request: SearchRequest): Sought {
  const { ref, file } = request
  const isNarrowed = Boolean(ref || file)
  // A blank query is left out beside a reference or a file, and refused alone.
  const q = isNarrowed && !request.q?.trim() ? undefined : request.q
  if (q === undefined && !isNarrowed) {
    throw new OndeckError('invalid', 'The query is empty. Give words to search for, a file or a ref.')
  }
  if (request.around !== undefined && !request.session) {
    throw new OndeckError('invalid', 'around: give a session too, since it is a place in the log of one.')
  }
  const words = wordsSought(scope, { ...request, q })
  const clues = [...(ref ? [referenceClue(database, scope, ref, request)] : []), ...words.clues]
  if (!file) return { ...words, clues }
  const sought = fileSought(scope, file)
  return { ...words, clues: q === undefined && !ref ? [sought.clue] : clues, file: sought.file }
}
