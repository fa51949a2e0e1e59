export interface Route {
  method: 'GET' | 'POST' | 'DELETE'
  /** `{name}` stands for an input field. The other fields are the query, or for POST the JSON body. */
  path: string
  /** A body that is not `application/json` goes into this field as base64, with the other fields in the query. */
  rawBody?: string
}

/** Apart from its operation, so that the first paint can use it without loading a schema library. */
export const BRIEF_ROUTE: Route = { method: 'GET', path: '/api/brief' }

export const pathFields = ({ path }: Route): string[] =>
  [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => name as string)

/** The request that carries this input to this route. */
export function requestFor(route: Route, input: Record<string, unknown>): { path: string; body?: string } {
  const inPath = pathFields(route)
  const path = route.path.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(String(input[name])))
  const fields = Object.entries(input).filter(([name, value]) => value !== undefined && !inPath.includes(name))
  if (route.method === 'POST') return { path, body: JSON.stringify(Object.fromEntries(fields)) }
  const query = fields.map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`).join('&')
  return { path: query ? `${path}?${query}` : path }
}
