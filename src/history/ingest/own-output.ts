/** Tells what ondeck itself put into a session. It stays out of history, or each listed task would match every session. */
import type { ToolCall } from '../../agents/format.ts'

/**
 * Agents write an MCP tool's name as `mcp__ondeck__brief`, `mcp_ondeck_brief`, `ondeck_brief` or `ondeck-brief`, and
 * some say before the server's name where it was set up.
 */
const OWN_TOOL = /^(?:mcp__?)?(?:plugin_ondeck_|user-|project-\d+-[^_]{1,100}-)?ondeck[_-]/
const WRAP_UP_TOOL = /wrap_?up|publish/
const WRAP_UP_COMMAND = /\bondeck(?:\.cjs)?['"]? +wrapup\b(?! +--(?:draft|help))/

/** The start of a brief or of the wrap-up prompt. Gemini CLI escapes the brackets. */
const OPENING_TAG = /(<|&lt;)(ondeck-(?:brief|prompt))(>|&gt;)\r?\n/g
const JUDGE_PROMPT = /^\s*You are reviewing a developer's list of what to do next\. It is already on their screen/

const HERE_DOCUMENT = /<<-? ?(['"]?)(\w{1,40})\1([^\n]{0,1000})\n[\s\S]*?(?:\n\s?\2(?=\n|$)|$)/g
const QUOTED = /'[^']*'?|"(?:[^"\\]|\\.){0,20000}"?/gs
/** What may stand before a program's name: variables, and programs that start another. */
const LEAD_IN = /^(?:\w+=\S*|-\S*|\d+s?|env|exec|time|timeout|npx|bunx|(?:\S*\/)?node)$/
const ONDECK = /(?:^|\/)ondeck(?:\.cjs|\.cmd|@[\w.]+)?$/
/** These print nothing that the command line does not hold. */
const SILENT = /^(?:cd|export|echo|printf|true|sleep|#.*)$/
/** `session record` runs another program, and shows its output. */
const RECORDS = /\bsession +record\b/

const programOf = (command: string): string =>
  command.split(/\s+/).find((word) => word && !LEAD_IN.test(word)) ?? 'true'

/** Whether all that a command line prints is ondeck's. Beside another program's output, none of it is left out. */
function runsOnlyOndeck(line: string): boolean {
  if (!line.includes('ondeck') || RECORDS.test(line)) return false
  const bare = line
    .replace(HERE_DOCUMENT, '$3')
    .replace(QUOTED, (quoted) => quoted.slice(1, -1).replace(/[\s;&|]/g, '_'))
    .replaceAll('\\\n', ' ')
  const pipelines = bare.split(/&&|\|\||[;\n]/).map((pipeline) => pipeline.split('|').map(programOf))
  const printing = pipelines.filter((programs) => !programs.every((program) => SILENT.test(program)))
  return printing.length > 0 && printing.every((programs) => programs.some((program) => ONDECK.test(program)))
}

/** Whether a call goes to ondeck and nowhere else: as an MCP tool, through a shell, or from a script. */
export function isOwnCall(call: ToolCall): boolean {
  if (call.inner?.length) return call.inner.every(isOwnCall)
  return OWN_TOOL.test(call.name) || runsOnlyOndeck(call.command ?? '')
}

/** What is kept of a call to ondeck: that it was made. Its input is a query or a whole hand-off. */
export function withoutInput({ id, name, command, inner }: ToolCall): ToolCall {
  const [words] = /\bondeck(?: (?:session )?[a-z]+)?/.exec(command ?? '') ?? []
  return { id, name, command: words, input: words ?? inner?.map((call) => call.name) }
}

/** Whether a call publishes a hand-off. */
export const wrapsUp = (call: ToolCall): boolean =>
  WRAP_UP_COMMAND.test(call.command ?? '') ||
  (OWN_TOOL.test(call.name) && WRAP_UP_TOOL.test(call.name)) ||
  Boolean(call.inner?.some(wrapsUp))

/** Whether a session that opens with this prompt is a judge's. */
export const isJudgePrompt = (text: string): boolean => JUDGE_PROMPT.test(text)

/** A turn's text without what ondeck itself put there. */
export function withoutOwnOutput(text: string): string {
  // Nearly no text names ondeck, and that is seen much sooner than that it has no tag.
  if (!text.includes('ondeck-')) return text
  let kept = ''
  let from = 0
  for (const { index, 1: open, 2: name, 3: close } of text.matchAll(OPENING_TAG)) {
    if (index < from) continue
    const closingTag = `\n${open}/${name}${close}`
    const end = text.indexOf(closingTag, index)
    if (end < 0) break
    kept += text.slice(from, index)
    from = end + closingTag.length
  }
  return kept + text.slice(from)
}
