import { between, type Format, fieldsOf, stringOf, type Transcript, textOf } from '../format.ts'
import { readBlocks } from '../format-tools.ts'

/** The type of the record that ondeck puts before a chat's own. */
export const CURSOR_HEADER = 'cursor_session'

/** Only a prompt has a time, as in "Sunday, Jul 26, 2026, 1:06 PM (UTC+3)". */
const timeIn = (prompt: string): string | undefined =>
  between(prompt, '<timestamp>', '</timestamp>')?.replace(/\((UTC[+\-:\d]*)\)/, '$1')

function readPrompt(text: string, transcript: Transcript): void {
  transcript.at(timeIn(text))
  transcript.say('user', undefined, between(text, '<user_query>', '</user_query>') ?? text)
}

const readError = (text: string, transcript: Transcript): void =>
  transcript.toolResult(undefined, { text, failed: true })

/** Cursor writes a chat's prompts, answers and tool calls, but not the tools' results. */
export const cursorFormat: Format = {
  source: 'cursor',

  opens: (record) =>
    record.type === CURSOR_HEADER ||
    (record.role === 'user' && !('type' in record) && Array.isArray(fieldsOf(record.message).content)),

  read(value, transcript) {
    const record = fieldsOf(value)
    const { content } = fieldsOf(record.message)
    if (record.type === CURSOR_HEADER) transcript.describe({ cwd: record.cwd, agentId: record.id })
    else if (record.type === 'turn_ended') readError(stringOf(record.error), transcript)
    else if (record.role === 'assistant') readBlocks(undefined, 'assistant', content, transcript)
    else if (record.role === 'user') readPrompt(textOf(content), transcript)
    else transcript.skip()
  },

  resume: (id) => ['cursor-agent', '--resume', id],
}
