import { type Fields, type Format, fieldsOf, isFields, stringOf, type Transcript } from '../format.ts'
import { readCall } from '../format-tools.ts'

/** Copilot writes some seventy kinds of event. Those of these families that are not read below are bookkeeping. */
const KNOWN_FAMILY =
  /^(?:abort$|(?:assistant|external_tool|hook|human_response|mcp|permission|session|skill|subagent|system|tool|tool_search)\.)/

function readResult(id: unknown, data: Fields, transcript: Transcript): void {
  const text = stringOf(fieldsOf(data.result).content) || stringOf(fieldsOf(data.error).message)
  const failed = data.success === false || Boolean(fieldsOf(data.shellExecution).exitCode)
  transcript.toolResult(id, { callId: data.toolCallId, text, failed })
}

export const copilotFormat: Format = {
  source: 'copilot',

  opens: (record) => record.type === 'session.start' && isFields(record.data) && 'sessionId' in record.data,

  read(value, transcript) {
    const { type, id, timestamp, data: given } = fieldsOf(value)
    const data = fieldsOf(given)
    transcript.at(timestamp)
    switch (type) {
      case 'session.start':
      case 'session.context_changed': {
        const { cwd, branch } = fieldsOf(data.context ?? data)
        return transcript.describe({ cwd, branch, agentId: data.sessionId })
      }
      case 'user.message':
        return transcript.say('user', id, stringOf(data.content))
      case 'assistant.message':
        transcript.say('thinking', id, stringOf(data.reasoningText))
        return transcript.say('assistant', id, stringOf(data.content))
      case 'assistant.reasoning':
        return transcript.say('thinking', id, stringOf(data.content))
      case 'session.task_complete':
        return transcript.say('assistant', id, stringOf(data.summary))
      case 'session.compaction_complete':
        return transcript.say('summary', id, stringOf(data.summaryContent))
      case 'tool.execution_start':
      case 'tool.user_requested':
        return readCall(id, { id: data.toolCallId, name: data.toolName, input: data.arguments }, transcript)
      case 'tool.execution_complete':
        return readResult(id, data, transcript)
      case 'session.error':
      case 'session.warning':
      case 'system.notification':
        return transcript.toolResult(id, {
          text: stringOf(data.message ?? data.content),
          failed: type === 'session.error',
        })
      default:
        if (!KNOWN_FAMILY.test(stringOf(type))) transcript.skip()
    }
  },

  resume: (id) => ['copilot', `--resume=${id}`],
}
