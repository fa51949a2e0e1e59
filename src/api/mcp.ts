import { type CallToolResult, CLIENT_INFO_META_KEY, McpServer, type Tool } from '@modelcontextprotocol/server'
import { mayCall } from '../access/authorize.ts'
import type { Caller } from '../access/scopes.ts'
import { OndeckError, toOndeckError } from '../errors.ts'
import { PLAIN } from '../text/terminal.ts'
import { VERSION } from '../version.ts'
import { inputFields, inputSchema, type JsonSchema, jsonSchema } from './fields.ts'
import type { Call, Operation } from './operation.ts'
import { registry } from './registry.ts'

/** `scope` and `history` choose the tools that are listed. The engines check every call by themselves. */
export interface McpOptions extends Pick<Caller, 'scope' | 'history'> {
  call: Call
  /** The project of a call that names none: the working folder's, over stdio. */
  project?: string
  /** Given to every tool that has such a field, unless the call names another project. */
  branch?: string
  checkout?: string
  /** Over HTTP, where an older client gives its name only in its first request. */
  userAgent?: string
}

/**
 * Words in the names of clients that hand a result to a model. Several of them give the model the structured result
 * in place of the text, at five times the size, so they are sent the text alone. Any other client gets both.
 */
const AGENT_NAMES = ['claude', 'codex', 'gemini', 'opencode', 'copilot', 'cursor', 'cline', 'visual studio code']

/** What validation needs and a model does not. The whole tool list enters its context. */
const UNLISTED_KEYWORDS = [
  'pattern',
  'minLength',
  'maxLength',
  'minimum',
  'maximum',
  'maxItems',
  'additionalProperties',
]

/** An answer's schema stops at its top level; OpenAPI has the rest. */
function outlineOf({ properties = {} }: JsonSchema): Tool['outputSchema'] {
  const types = (field: JsonSchema): unknown => field.type ?? field.anyOf?.map(({ type }) => type)
  const outline = Object.entries(properties).map(([name, field]) => [name, { type: types(field as JsonSchema) }])
  return { type: 'object', properties: Object.fromEntries(outline) }
}

function toolOf(operation: Operation, { project }: McpOptions, textOnly: boolean): Tool {
  const { name = '', omit = [], defaults = {}, idempotent } = operation.tool ?? {}
  const fields = Object.entries(inputFields(operation))
    .filter(([field]) => !omit.includes(field))
    .map(([field, schema]) => [field, field in defaults ? { ...schema, default: defaults[field] } : schema])
  const withoutUnlisted = (key: string, value: unknown): unknown =>
    UNLISTED_KEYWORDS.includes(key) ? undefined : value
  const required = (inputSchema(operation).required ?? []).filter((field) => !(field === 'project' && project))
  const readOnly = operation.scope === 'read'
  return {
    name,
    description: operation.description,
    inputSchema: {
      type: 'object',
      properties: JSON.parse(JSON.stringify(Object.fromEntries(fields), withoutUnlisted)),
      ...(required.length > 0 && { required }),
    },
    ...(!textOnly && { outputSchema: outlineOf(jsonSchema(operation.output, 'input')) }),
    annotations: readOnly
      ? { readOnlyHint: true, openWorldHint: false }
      : { readOnlyHint: false, destructiveHint: false, idempotentHint: Boolean(idempotent), openWorldHint: false },
  }
}

/** What the working folder adds to a call. In history, `project` is a filter, so there it only settles ties. */
function folderDefaults(operation: Operation, given: Record<string, unknown>, options: McpOptions): object {
  const { project, branch, checkout } = options
  if (given.project !== undefined && String(given.project).toLowerCase() !== project) return {}
  const known = Object.entries(
    operation.engine === 'store' ? { project, branch, checkout } : { current_project: project },
  )
  return Object.fromEntries(known.filter(([field, value]) => value && field in inputFields(operation)))
}

function textOf(operation: Operation, output: unknown): string {
  const view = operation.tool?.text ?? operation.text
  return view ? view(output, { style: PLAIN, now: Date.now() }) : JSON.stringify(output)
}

async function callTool(
  { name, arguments: given = {} }: { name: string; arguments?: Record<string, unknown> },
  options: McpOptions,
  textOnly: boolean,
): Promise<CallToolResult> {
  try {
    const operation = registry.find(({ tool }) => tool?.name === name)
    if (!operation) throw new OndeckError('not_found', `There is no tool "${name}".`)
    const input = { ...operation.tool?.defaults, ...folderDefaults(operation, given, options), ...given }
    const output = await options.call(operation, input)
    const content: CallToolResult['content'] = [{ type: 'text', text: textOf(operation, output) }]
    return textOnly ? { content } : { content, structuredContent: output as Record<string, unknown> }
  } catch (error) {
    return { isError: true, content: [{ type: 'text', text: toOndeckError(error).message }] }
  }
}

/** An MCP server with the tools of the registry that the caller may use. */
export function createMcpServer(options: McpOptions): McpServer {
  const mcp = new McpServer({ name: 'ondeck', version: VERSION })
  // The engines validate input, for every interface alike, so the tools are not registered with schemas of their own.
  const { server } = mcp

  function isAgent(envelope: Record<string, unknown> | undefined): boolean {
    const client = (envelope?.[CLIENT_INFO_META_KEY] as { name?: string } | undefined) ?? server.getClientVersion()
    const name = `${client?.name} ${options.userAgent}`.toLowerCase()
    return AGENT_NAMES.some((agent) => name.includes(agent))
  }

  server.registerCapabilities({ tools: {} })
  server.setRequestHandler('tools/list', (_request, { mcpReq }) => ({
    tools: registry
      .filter((operation) => operation.tool && mayCall(options, operation))
      .map((operation) => toolOf(operation, options, isAgent(mcpReq.envelope))),
  }))
  server.setRequestHandler('tools/call', ({ params }, { mcpReq }) =>
    callTool(params, options, isAgent(mcpReq.envelope)),
  )
  return mcp
}
