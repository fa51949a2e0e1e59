import type { ToolCall } from '../../agents/format.ts'

const OWN_TOOL = /^(?:mcp__?)?(?:plugin_ondeck_)?ondeck__?/
const BRIEF_START = /<ondeck-brief>\r?\n/g
const BRIEF_END = '\n</ondeck-brief>'
const WRAP_UP_COMMAND = /\bondeck(?:\.cjs)?['"]? +wrapup\b(?! +--(?:draft|help))/
const WRAP_UP_TOOL = /wrap_?up|publish/

/** Whether a call goes to ondeck. Its result stays out of history, or a search would find its earlier answers. */
export const isOwnCall = (call: ToolCall): boolean => OWN_TOOL.test(call.name)

/** Whether a call publishes a hand-off. */
export const wrapsUp = (call: ToolCall): boolean =>
  WRAP_UP_COMMAND.test(call.command ?? '') || (OWN_TOOL.test(call.name) && WRAP_UP_TOOL.test(call.name))

/** A turn's text without what ondeck itself put there. */
export function withoutOwnOutput(text: string): string {
  let kept = ''
  let from = 0
  for (const { index } of text.matchAll(BRIEF_START)) {
    if (index < from) continue
    const end = text.indexOf(BRIEF_END, index)
    if (end < 0) break
    kept += text.slice(from, index)
    from = end + BRIEF_END.length
  }
  return kept + text.slice(from)
}
