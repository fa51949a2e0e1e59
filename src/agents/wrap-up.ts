/** The prompt that has an agent end a session with a hand-off. */
import { shellLine } from '../text/shell.ts'
import { OWN_FILE_MARK } from './launch.ts'

export const WRAP_UP_NAME = 'ondeck-wrapup'
export const WRAP_UP_DESCRIPTION = 'End the session by writing the hand-off and publishing it with ondeck.'

/**
 * It writes no file, so it destroys no text, and it uses MCP tools, which run outside an agent's sandbox.
 * The tags keep it out of history.
 */
export function wrapUpPrompt(launch: string[]): string {
  const ondeck = shellLine(launch)
  return `<ondeck-prompt>
Write the hand-off for the next session, and publish it with ondeck's MCP tools. Create or change no file.

1. Call ondeck's tool "draft". It gives today's list, reconciled with GitHub.
2. Write the hand-off in Markdown, for a reader who has not seen this session. Use what you already know; run \`git status --short --branch\` only if that needs no permission.
   - "## Next steps": the open work, the most important first, one task an item. Keep each item that still stands in the draft's own words, with its sub-points. Drop only what is finished. Add what this session left open, with files and commands as sub-points.
   - Name an issue or pull request as #12 or owner/repo#12. An item that is only "Merge #12" is struck when #12 merges. Give later work an item of its own that starts with its precondition: "After #12 merges, deploy".
   - "## State": the branch, uncommitted and unpushed work, and each failing test with its command and error.
   - "## What was tried": approaches that failed, and why, and decisions that the next session should not reopen.
   - Include no secret.
3. Call ondeck's tool "wrapup" once, with the whole hand-off as "markdown", and show the list that it returns.

Only if these tools are missing: \`${ondeck} wrapup --draft\` prints the draft, and \`${ondeck} wrapup -\` publishes standard input. If publishing fails, say so and show the whole hand-off.
</ondeck-prompt>
`
}

/** The prompt as a command or skill in Markdown. `more` holds further lines for its front matter. */
export function wrapUpMarkdown(launch: string[], more: string[] = []): string {
  const head = [`# ${OWN_FILE_MARK}`, `name: ${WRAP_UP_NAME}`, `description: ${WRAP_UP_DESCRIPTION}`, ...more]
  return `---\n${head.join('\n')}\n---\n\n${wrapUpPrompt(launch)}`
}
