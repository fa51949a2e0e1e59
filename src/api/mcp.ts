import { type CallToolResult, McpServer, type Tool } from '@modelcontextprotocol/server'
import { allows, type Scope } from '../access/scopes.ts'
import { OndeckError, toOndeckError } from '../errors.ts'
import { VERSION } from '../version.ts'
import { fieldsOf, inputSchema, type JsonSchema, jsonSchema } from './fields.ts'
import type { Call, Operation } from './operation.ts'
import { registry } from './registry.ts'

export interface McpOptions {
  call: Call
  scope: Scope
  /** The project of a call that names none: the working folder's, over stdio. */
  project?: string
  /** Given to every tool that has such a field, unless the call names another project. */
  branch?: string
  checkout?: string
}

const takesProject = (operation: Operation): boolean => operation.engine === 'store'

/** The whole tool list enters a model's context, so an answer's schema stops at its top level; OpenAPI has the rest. */
function outlineOf({ properties = {} }: JsonSchema): JsonSchema {
  const types = (field: JsonSchema): unknown => field.type ?? field.anyOf?.map(({ type }) => type)
  const outline = Object.entries(properties).map(([name, field]) => [name, { type: types(field as JsonSchema) }])
  return { type: 'object', properties: Object.fromEntries(outline) }
}

function toolOf(operation: Operation, { project }: McpOptions): Tool {
  const { name = '', omit = [], defaults = {}, idempotent } = operation.tool ?? {}
  const { properties = {}, required = [] } = inputSchema(operation)
  const fields = Object.entries(properties as Record<string, JsonSchema>)
    .filter(([field]) => !omit.includes(field))
    .map(([field, schema]) => [field, field in defaults ? { ...schema, default: defaults[field] } : schema])
  const brevity = (key: string, value: unknown): unknown =>
    ['pattern', 'minLength', 'maxLength', 'additionalProperties'].includes(key) ? undefined : value
  const readOnly = operation.route?.method === 'GET'
  return {
    name,
    description: operation.description,
    inputSchema: {
      type: 'object',
      properties: JSON.parse(JSON.stringify(Object.fromEntries(fields), brevity)),
      required: required.filter((field) => !(field === 'project' && project)),
    },
    outputSchema: outlineOf(jsonSchema(operation.output, 'input')) as Tool['outputSchema'],
    annotations: readOnly
      ? { readOnlyHint: true, openWorldHint: false }
      : { readOnlyHint: false, destructiveHint: false, idempotentHint: Boolean(idempotent), openWorldHint: false },
  }
}

/** What the working folder says about a call to the store. */
function folderDefaults(operation: Operation, given: Record<string, unknown>, options: McpOptions): object {
  const { project, branch, checkout } = options
  const elsewhere = given.project !== undefined && String(given.project).toLowerCase() !== project
  if (!takesProject(operation) || elsewhere) return {}
  const known = Object.entries({ project, branch, checkout })
  return Object.fromEntries(known.filter(([field, value]) => value && field in fieldsOf(operation)))
}

async function callTool(name: string, given: Record<string, unknown>, options: McpOptions): Promise<CallToolResult> {
  try {
    const operation = registry.find(({ tool }) => tool?.name === name)
    if (!operation) throw new OndeckError('not_found', `There is no tool "${name}".`)
    const input = { ...operation.tool?.defaults, ...folderDefaults(operation, given, options), ...given }
    const output = await options.call(operation, input)
    const text = JSON.stringify(output)
    return { content: [{ type: 'text', text }], structuredContent: output as Record<string, unknown> }
  } catch (error) {
    return { isError: true, content: [{ type: 'text', text: toOndeckError(error).message }] }
  }
}

/** An MCP server with the tools of the registry that this scope allows. */
export function createMcpServer(options: McpOptions): McpServer {
  const mcp = new McpServer({ name: 'ondeck', version: VERSION })
  // The engines validate input, for every interface alike, so the tools are not registered with schemas of their own.
  const { server } = mcp
  server.registerCapabilities({ tools: {} })
  server.setRequestHandler('tools/list', () => ({
    tools: registry
      .filter(({ tool, scope }) => tool && allows(options.scope, scope))
      .map((operation) => toolOf(operation, options)),
  }))
  server.setRequestHandler('tools/call', ({ params }) => callTool(params.name, params.arguments ?? {}, options))
  return mcp
}
