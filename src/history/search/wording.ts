import type { Hit } from './types.ts'

/** What the terminal, a model and the pages call each role. */
export const SPEAKERS = {
  user: 'user',
  assistant: 'agent',
  thinking: 'thinking',
  tool_call: 'tool call',
  tool_result: 'tool result',
  summary: 'summary',
}

/** So much of a snippet tells whether its hit lies in the very answer that is its outcome. */
const COMPARED_CHARS = 40

/** A hit's outcome, unless its snippet is from that very text. */
export function outcomeToShow({ role, match_snippet, outcome }: Hit): string | null {
  // The first character may be an ellipsis.
  const repeatsSnippet = role === 'assistant' && outcome?.includes(match_snippet.slice(1, COMPARED_CHARS))
  return repeatsSnippet ? null : outcome
}

/** What is said of a hit beside its session's date and project. */
export function detailsOf(hit: Hit): string[] {
  const matches = `${hit.matches}${hit.matches_exact ? '' : '+'} matches`
  const details = [hit.branch, hit.file_use && `${hit.file_use} the file`, hit.matches > 1 && matches]
  return details.filter((detail) => typeof detail === 'string')
}
