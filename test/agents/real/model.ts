import { once } from 'node:events'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { setTimeout } from 'node:timers/promises'

/** What the model does with one request: it answers, calls a tool, or hands Codex a script that calls tools. */
export type Step = ({ text: string } | { tool: string; input: object } | { script: string }) & {
  /** The step is repeated until a request holds this text. */
  until?: string
}

const REPEAT_MS = 500

export interface ModelRequest {
  /** The whole request, as JSON. */
  body: string
  /** The definitions of the tools that the agent offered. */
  tools: unknown[]
}

let serial = 0
const newId = (prefix: string) => `${prefix}_${String(++serial).padStart(8, '0')}`

function sendJson(response: ServerResponse, value: object) {
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(value))
}

function sendEvents(response: ServerResponse, events: Record<string, unknown>[]) {
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  for (const event of events) {
    if (event.type) response.write(`event: ${event.type}\n`)
    response.write(`data: ${JSON.stringify(event)}\n\n`)
  }
  response.end()
}

/** Anthropic's Messages API. */
function answerMessages(response: ServerResponse, step: Step, { model, stream }) {
  const calls = 'tool' in step
  const block = calls
    ? { type: 'tool_use', id: newId('toolu'), name: step.tool, input: step.input }
    : { type: 'text', text: step.text }
  const usage = { input_tokens: 50, output_tokens: 5 }
  const stop_reason = calls ? 'tool_use' : 'end_turn'
  const message = { id: newId('msg'), type: 'message', role: 'assistant', model, usage }
  if (!stream) return sendJson(response, { ...message, content: [block], stop_reason })
  const delta = calls
    ? { type: 'input_json_delta', partial_json: JSON.stringify(step.input) }
    : { type: 'text_delta', text: step.text }
  sendEvents(response, [
    { type: 'message_start', message: { ...message, content: [], stop_reason: null } },
    { type: 'content_block_start', index: 0, content_block: { ...block, ...(calls ? { input: {} } : { text: '' }) } },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason }, usage },
    { type: 'message_stop' },
  ])
}

/** OpenAI's Responses API. */
function answerResponses(response: ServerResponse, step: Step) {
  const id = newId('resp')
  const item =
    'script' in step
      ? { type: 'custom_tool_call', call_id: newId('call'), name: 'exec', input: step.script }
      : { type: 'message', id: newId('msg'), role: 'assistant', content: [{ type: 'output_text', text: step.text }] }
  sendEvents(response, [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id, usage: { input_tokens: 50, output_tokens: 5, total_tokens: 55 } } },
  ])
}

/** Google's Gemini API. */
function answerGemini(response: ServerResponse, step: Step, streams: boolean) {
  const part = 'tool' in step ? { functionCall: { name: step.tool, args: step.input } } : { text: step.text }
  const answer = {
    candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
    usageMetadata: { promptTokenCount: 50, candidatesTokenCount: 5, totalTokenCount: 55 },
  }
  if (streams) sendEvents(response, [answer])
  else sendJson(response, answer)
}

/** Gemini wraps its tools in one entry, even when there are none. Codex can send its own as items of the input. */
function toolsOf({ tools = [], input = [] }) {
  return [...tools.flatMap((tool) => tool.functionDeclarations ?? tool), ...input.flatMap((item) => item.tools ?? [])]
}

/**
 * A model on loopback that plays a script. Each request that offers tools takes the script's next step. Any other,
 * such as an agent's request for a title, gets the plain answer, and so does one that comes after the last step.
 */
export async function startModel() {
  let script: Step[] = []
  let plainAnswer = ''
  let requests: ModelRequest[] = []

  async function nextStep(body: string): Promise<Step | undefined> {
    const [step] = script
    if (!step?.until) return script.shift()
    if (!body.includes(step.until)) return setTimeout(REPEAT_MS, step)
    script.shift()
    return nextStep(body)
  }

  const server = createServer(async (request, response) => {
    const { url = '' } = request
    const body = await text(request)
    if (/count_?tokens/i.test(url)) return sendJson(response, { input_tokens: 50, totalTokens: 50 })
    if (!/\/messages|\/responses|generateContent/i.test(url) || !body) return response.writeHead(404).end('{}')

    const fields = JSON.parse(body)
    const tools = toolsOf(fields)
    requests.push({ body, tools })
    const step = (tools.length ? await nextStep(body) : undefined) ?? { text: plainAnswer }
    if (url.includes('/messages')) answerMessages(response, step, fields)
    else if (url.includes('/responses')) answerResponses(response, step)
    else answerGemini(response, step, url.includes('stream'))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** Starts a new script, and gives the list that its requests will be added to. */
    play(steps: Step[], answer = 'Nothing more.'): ModelRequest[] {
      script = [...steps]
      plainAnswer = answer
      requests = []
      return requests
    },
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
}

export type Model = Awaited<ReturnType<typeof startModel>>
