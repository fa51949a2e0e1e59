// The names that a version of ondeck offers, as flat lists that two versions can be compared by.
import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'

/** @example ['session search', 'session search --limit'] */
export async function commandsOf(bin: string, env: object): Promise<string[]> {
  const help = async (words: string[]) =>
    (await promisify(execFile)(process.execPath, [bin, ...words, '--help'], { env })).stdout
  const commands = [...(await help([])).matchAll(/^ {2}((?:session |token )?[a-z]+) /gm)].map(([, name]) => name)
  const names = []
  for (const command of ['', ...commands]) {
    const flags = (await help(command.split(' ').filter(Boolean))).match(/(?<=^ {2})--[a-z-]+/gm) ?? []
    names.push(command, ...flags.map((flag) => `${command} ${flag}`))
  }
  return names
}

/** The names of the MCP tools. Each takes what its route takes. */
export async function toolsOf(bin: string, env: object): Promise<string[]> {
  const client = new Client({ name: 'test', version: '1' })
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [bin, 'mcp'], env, cwd: env.HOME }))
  const { tools } = await client.listTools()
  await client.close()
  return tools.map(({ name }) => name)
}

/** Every field of a JSON schema at any depth, and every value of an enum: `items.state`, `items.state=open`. */
function fieldsIn(schema, path = '', document = {}): string[] {
  if (!schema) return []
  const referred = schema.$ref
    ?.split('/')
    .slice(1)
    .reduce((part, key) => part?.[key], document)
  const alternatives = [referred, schema.items, ...(schema.anyOf ?? []), ...(schema.oneOf ?? [])]
  const values = schema.enum ?? ('const' in schema ? [schema.const] : [])
  return [
    ...values.map((value) => `${path}=${value}`),
    ...alternatives.flatMap((alternative) => fieldsIn(alternative, path, document)),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, field]) => {
      const inner = path ? `${path}.${name}` : name
      return [inner, ...fieldsIn(field, inner, document)]
    }),
  ]
}

/** An OpenAPI document's routes with what each takes and gives, and the fields that a request cannot do without. */
export function routesOf(document): { names: string[]; needed: string[] } {
  const names = []
  const needed = []
  for (const [path, methods] of Object.entries(document.paths)) {
    for (const [method, { parameters = [], requestBody, responses }] of Object.entries(methods)) {
      const route = `${method.toUpperCase()} ${path}`
      const body = requestBody?.content['application/json']?.schema
      const takes = [...parameters.map(({ name }) => name), ...fieldsIn(body, '', document)]
      const gives = fieldsIn(responses[200].content['application/json'].schema, '', document)
      const needs = [
        ...parameters.filter(({ required }) => required).map(({ name }) => name),
        ...(body?.required ?? []),
      ]
      names.push(
        route,
        ...takes.map((name) => `${route} takes ${name}`),
        ...gives.map((name) => `${route} gives ${name}`),
      )
      needed.push(...needs.map((name) => `${route} takes ${name}`))
    }
  }
  return { names, needed }
}
