import { VERSION } from '../version.ts'
import { inputSchema, type JsonSchema, jsonSchema } from './fields.ts'
import type { Operation } from './operation.ts'
import { registry } from './registry.ts'
import { pathFields, type Route } from './route.ts'

const json = (schema: object): object => ({ 'application/json': { schema } })

const ERROR: JsonSchema = {
  type: 'object',
  required: ['error'],
  properties: {
    error: {
      type: 'object',
      required: ['code', 'message'],
      properties: { code: { type: 'string' }, message: { type: 'string' } },
    },
  },
}

function entryOf(operation: Operation, route: Route): object {
  const { properties = {}, required = [], ...schema } = inputSchema(operation)
  const inPath = pathFields(route)
  const inBody = (name: string): boolean => route.method === 'POST' && !inPath.includes(name)
  const fields = Object.entries(properties)
  const body = {
    ...schema,
    properties: Object.fromEntries(fields.filter(([name]) => inBody(name))),
    required: required.filter(inBody),
  }
  return {
    operationId: operation.name,
    description: `${operation.description} Scope: ${operation.scope}.`,
    parameters: fields
      .filter(([name]) => !inBody(name))
      .map(([name, field]) => ({
        name,
        in: inPath.includes(name) ? 'path' : 'query',
        required: required.includes(name),
        schema: field,
      })),
    ...(route.method === 'POST' && {
      requestBody: { content: { ...json(body), ...(route.rawBody && { 'application/octet-stream': {} }) } },
    }),
    responses: {
      200: { description: 'Done.', content: json(jsonSchema(operation.output, 'input')) },
      default: { description: 'Refused or failed.', content: json({ $ref: '#/components/schemas/Error' }) },
    },
  }
}

export function openApiDocument(): object {
  const paths: Record<string, Record<string, object>> = {}
  for (const operation of registry) {
    const { route } = operation
    if (route) paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: entryOf(operation, route) }
  }
  return {
    openapi: '3.1.0',
    info: { title: 'ondeck', version: VERSION },
    security: [{ bearer: [] }],
    components: { securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } }, schemas: { Error: ERROR } },
    paths,
  }
}
