import { claudeRecord, jsonLines } from '../history/logs.ts'

let calls = 0

export const asks = (text: string, more: object = {}) => [claudeRecord('user', text, more)]
export const answers = (text: string) => [claudeRecord('assistant', [{ type: 'text', text }])]

/** A tool call and its result. */
export function uses(name: string, input: object, result: string) {
  const id = `toolu_${++calls}`
  return [
    claudeRecord('assistant', [{ type: 'tool_use', id, name, input }]),
    claudeRecord('user', [{ type: 'tool_result', tool_use_id: id, content: result }]),
  ]
}

export const runs = (command: string, printed: string) => uses('Bash', { command }, printed)
export const reads = (file_path: string, printed: string) => uses('Read', { file_path }, printed)
export const edits = (file_path: string, old_string: string, new_string: string) =>
  uses('Edit', { file_path, old_string, new_string }, 'Done.')

/** A Claude Code transcript. */
export const transcript = (...steps: object[][]) => jsonLines(...steps.flat())
