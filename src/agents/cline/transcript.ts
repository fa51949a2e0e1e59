import { between, type Format, fieldsOf, listOf, type Transcript, textOf } from '../format.ts'
import { readBlocks } from '../format-tools.ts'

/** The type of the record that ondeck puts before a session's messages. */
export const CLINE_HEADER = 'cline_session'

/** The tags around what the user typed. */
const TYPED = /<(user_input|task|feedback|answer|user_message)\b[^<>]{0,100}>/
/** What Cline tells the model in the user's name. */
const INJECTED = /^\s*(?:<environment_details>|\[SYSTEM\]|# task_progress|# TODO LIST)/
/** The extension gives a tool's result as text, which starts with the call in brackets. */
const RESULT = /^\[[^\n]{1,500}\] Result:/

/** Tells what the user typed from the tools' results, which Cline sends in the user's name too. */
function readUserTexts(id: unknown, texts: string[], transcript: Transcript): void {
  const answersTool = texts.some((text) => RESULT.test(text))
  for (const text of texts.filter((text) => !INJECTED.test(text))) {
    const [opening, tag] = TYPED.exec(text) ?? []
    const typed = opening && between(text, opening, `</${tag}>`)
    const isOnlyTyped = opening && text.trim().startsWith(opening) && text.trim().endsWith(`</${tag}>`)
    if (typed) transcript.say('user', id, typed)
    if (isOnlyTyped) continue
    if (typed || answersTool) transcript.toolResult(id, { text: typed ? text.replace(typed, '') : text })
    else transcript.say('user', id, text)
  }
}

const isText = (block: unknown): boolean => typeof block === 'string' || fieldsOf(block).type === 'text'

function readUserMessage(id: unknown, blocks: unknown[], transcript: Transcript): void {
  const others = blocks.filter((block) => !isText(block))
  readBlocks(id, 'user', others, transcript)
  readUserTexts(id, blocks.filter(isText).map(textOf), transcript)
}

export const clineFormat: Format = {
  source: 'cline',

  opens: (record) => record.type === CLINE_HEADER,

  read(value, transcript) {
    const { type, id, role, content, ts, cwd } = fieldsOf(value)
    transcript.at(ts)
    if (type === CLINE_HEADER) transcript.describe({ cwd, agentId: id })
    else if (role === 'assistant') readBlocks(id, 'assistant', content, transcript)
    else if (role === 'user') readUserMessage(id, listOf(content), transcript)
    else transcript.skip()
  },

  resume: (id) => ['cline', '--id', id],
}
