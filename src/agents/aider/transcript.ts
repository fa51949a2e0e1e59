import { type Format, fieldsOf, stringOf, type Transcript } from '../format.ts'

/** The type of the one record that ondeck makes of a session. */
export const AIDER_HEADER = 'aider_session'

/** What Aider writes before each line of a prompt, and of its own output. The model's lines have no mark. */
const MARKS = { prompt: /^####(?: |$)/, output: /^>(?: |$)/ }
const EDITED = /^Applied edit to (.+)$/gm

interface Run {
  kind: keyof typeof MARKS | 'answer'
  lines: string[]
}

/** Joins neighbouring lines of one kind. */
function runsOf(markdown: string): Run[] {
  const runs: Run[] = []
  for (const line of markdown.split(/\r?\n/)) {
    const mark = (['prompt', 'output'] as const).find((kind) => MARKS[kind].test(line))
    const kind = mark ?? 'answer'
    if (runs.at(-1)?.kind !== kind) runs.push({ kind, lines: [] })
    runs.at(-1)?.lines.push(mark ? line.replace(MARKS[mark], '').trimEnd() : line)
  }
  return runs
}

function readRun({ kind, lines }: Run, transcript: Transcript): void {
  const text = lines.join('\n').trim()
  if (kind !== 'output') {
    transcript.say(kind === 'prompt' ? 'user' : 'assistant', undefined, text)
    return
  }
  const changes = Array.from(text.matchAll(EDITED), ([, path = '']) => path)
  if (changes.length) transcript.toolCall(undefined, { id: undefined, name: 'edit', input: changes, changes })
  transcript.toolResult(undefined, { text })
}

export const aiderFormat: Format = {
  source: 'aider',

  opens: (record) => record.type === AIDER_HEADER,

  read(value, transcript) {
    const { cwd, time, markdown } = fieldsOf(value)
    transcript.at(time)
    transcript.describe({ cwd })
    for (const run of runsOf(stringOf(markdown))) readRun(run, transcript)
  },
}
