import type { Draft } from '../markdown/lines.ts'
import { textOf } from '../markdown/spans.ts'
import { fold } from './headings.ts'

const TICK = /^\s*[✅✔☑✓]/
const SAYS_DONE = /(?:[—–(:✅-] ?\(?(?:DONE|COMPLETED?|FIXED|RESOLVED)\b[^a-z]{0,20}|✅ ?[Dd]one\s*)$/
const OPEN_WORDS =
  /\b(?:remain(?:s|ing)?|pending|to-?do|to do|still|needs?|must|should|next|left|not|yet|open|blocked|waiting|follow-?ups?|mostly|partial(?:ly)?|partly|started|in progress|wip|except|but|instead|tbd|offen|noch|reste|a faire|pendi?entes?|falta)\b|[⏳🚧⬜☐❌⚠]|待|未|残|剩|남은|미완/u
const COMMAND =
  /^\W*(?:add|ask|check|confirm|create|decide|delete|deploy|document|finish|fix|implement|investigate|make|merge|migrate|move|publish|push|remove|rename|replace|review|run|send|ship|test|update|verify|write)\b/

/** What is not struck through or quoted as code. */
const standing = ({ runs }: Draft): string => textOf(runs.filter(({ strike, code }) => !strike && !code))

const soundsOpen = (text: string): boolean => OPEN_WORDS.test(fold(text)) || OPEN_WORDS.test(text.toLowerCase())

function isMarkedDone(line: Draft): boolean {
  const rest = standing(line)
  if (soundsOpen(rest)) return false
  if (TICK.test(rest) || SAYS_DONE.test(rest.slice(-60))) return true
  // "~~Use Redis~~ use SQLite" changes the work; "~~Use Redis~~ (done in May)" ends it.
  const struck = line.runs.find(({ text }) => /[\p{L}\p{N}]/u.test(text))?.strike === true
  return struck && /^[^\p{L}]*$|✅|\b(?:done|completed?|fixed|merged|resolved|shipped|closed|dropped)\b/iu.test(rest)
}

function holdsWork(line: Draft): boolean {
  if (line.marker === '[x]' || line.pre || isMarkedDone(line)) return false
  return line.marker === '[ ]' || soundsOpen(standing(line)) || COMMAND.test(fold(standing(line)))
}

/** The item is ticked or struck through, and nothing under it reads as open work. */
export function isDone(checked: boolean | null, [first, ...rest]: Draft[]): boolean {
  return (checked ?? (first !== undefined && isMarkedDone(first))) && !rest.some(holdsWork)
}
