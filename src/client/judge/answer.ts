import { OndeckError } from '../../errors.ts'

/** Each try can read to the end of the output, so their number is bounded. */
const MOST_TRIES = 200

/** Where the JSON object that opens at `start` ends, or -1. */
function endOf(text: string, start: number): number {
  let depth = 0
  let inString = false
  for (let at = start; at < text.length; at++) {
    const character = text[at]
    if (inString && character === '\\') at++
    else if (character === '"') inString = !inString
    else if (!inString && character === '{') depth++
    else if (!inString && character === '}' && --depth === 0) return at + 1
  }
  return -1
}

function objectsIn(text: string): Record<string, unknown>[] {
  const found: Record<string, unknown>[] = []
  const opening = /\{\s*"/g
  for (let misses = 0, match = opening.exec(text); match && misses < MOST_TRIES; match = opening.exec(text)) {
    try {
      const end = endOf(text, match.index)
      found.push(JSON.parse(text.slice(match.index, Math.max(end, 0))))
      opening.lastIndex = end
    } catch {
      misses++
    }
  }
  return found
}

/** The last object with `changes` in a judge's output: bare, in a fence, in prose, or in an agent's `result`. */
export function answerIn(output: string): Record<string, unknown> {
  const answer = objectsIn(output)
    .flatMap((object) => (typeof object.result === 'string' ? objectsIn(object.result) : [object]))
    .findLast((object) => 'changes' in object)
  if (answer) return answer
  const start = output.trim().slice(0, 120)
  throw new OndeckError(
    'invalid',
    start ? `the answer holds no JSON object with "changes": ${JSON.stringify(start)}` : 'the command printed nothing',
  )
}
