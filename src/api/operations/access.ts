/** The operations on tokens and paired browsers. */
import * as z from 'zod/mini'
import { browserName } from '../../access/browser-name.ts'
import { SCOPES } from '../../access/scopes.ts'
import { type Token, withoutHash } from '../../access/tokens.ts'
import { ago } from '../../text/phrases.ts'
import { oneLine } from '../../text/terminal.ts'
import { described } from '../operation.ts'
import { nonEmptyText, projectName, storeOperation, text } from './shapes.ts'

const MOST_PROJECTS = 100

const token = () =>
  z.object({
    id: z.string(),
    name: z.string(),
    scope: z.enum(SCOPES),
    projects: z.optional(described('Absent for a token that is for every project.', z.array(z.string()))),
    history: z.optional(z.boolean()),
    created_at: z.string(),
  })

/** One name, or a list of them. */
const projectList = () =>
  z
    .pipe(
      z.transform((given: string | string[]): unknown => (typeof given === 'string' ? given.split(',') : given)),
      z.array(projectName).check(z.minLength(1), z.maxLength(MOST_PROJECTS)),
    )
    .check(z.meta({ type: 'array', items: { type: 'string' }, description: 'Only for these projects.' }))

function limitsText({ projects, history }: Token): string {
  const limits = [projects && `only ${projects.join(', ')}`, history === false && 'no history'].filter(Boolean)
  return limits.length ? ` (${limits.join('; ')})` : ''
}

function tokenLine(listed: Token, now: number): string {
  const { id, scope, created_at, name } = listed
  return `${id}  ${scope.padEnd(6)}  ${ago(created_at, now).padEnd(12)} ${oneLine(name)}${limitsText(listed)}`
}

export const createToken = storeOperation({
  name: 'token_create',
  description: 'Create a token. It is shown once.',
  scope: 'admin',
  route: { method: 'POST', path: '/api/tokens' },
  command: { name: 'token create' },
  // Strict, or a misspelt limit would give a token without it.
  input: () =>
    z.strictObject({
      scope: described('read, edit, revise, write or admin; each allows what the ones before it do.', z.enum(SCOPES)),
      name: z.optional(described('Shown as the author of its revisions.', nonEmptyText(100))),
      project: z.optional(projectList()),
      history: z._default(described('Allow session logs, or what a list shows of them.', z.boolean()), true),
    }),
  output: () => z.extend(token(), { token: z.string() }),
  async handler({ project, ...allowed }, { tokens, snapshots }) {
    const made = tokens.create({ ...allowed, projects: project && [...new Set(project)] })
    await snapshots.publishManifest()
    return made
  },
  // Through a pipe it is the token alone, for `TOKEN=$(ondeck token create …)`.
  text: (made, { style }) =>
    style.rich
      ? `${made.token}\n\nToken ${made.id} (${oneLine(made.name)}) has scope ${made.scope}${limitsText(made)}. It is shown only now.`
      : made.token,
})

export const listTokens = storeOperation({
  name: 'token_list',
  description: 'List the tokens and the paired browsers.',
  scope: 'admin',
  route: { method: 'GET', path: '/api/tokens' },
  command: { name: 'token list' },
  input: () => z.object({}),
  output: () => z.object({ tokens: z.array(token()) }),
  handler: (_input, { tokens }) => ({ tokens: tokens.list().map(withoutHash) }),
  text: ({ tokens }, { now }) =>
    tokens.map((listed) => tokenLine(listed, now)).join('\n') ||
    'No tokens yet. `ondeck token create --scope read` makes one.',
})

export const revokeToken = storeOperation({
  name: 'token_revoke',
  description: 'Revoke a token, or sign a paired browser out.',
  scope: 'admin',
  route: { method: 'DELETE', path: '/api/tokens/{id}' },
  command: { name: 'token revoke', argument: { field: 'id', label: 'ID' } },
  input: () => z.object({ id: nonEmptyText(64) }),
  output: () => z.object({ revoked: z.string() }),
  async handler({ id }, { tokens, snapshots }) {
    tokens.revoke(id)
    await snapshots.publishManifest()
    return { revoked: id }
  },
  text: ({ revoked }) => `Revoked ${revoked}.`,
})

export const offerPairing = storeOperation({
  name: 'pair',
  description: 'Make a one-time code that signs a browser in at /pair?code=CODE.',
  scope: 'admin',
  route: { method: 'POST', path: '/api/pairings' },
  input: () =>
    z.object({
      name: z.optional(described("What `token list` calls it; by default, the browser's own name.", nonEmptyText(100))),
      read_only: z.optional(described('Without this, the browser can also edit lists.', z.boolean())),
    }),
  output: () => z.object({ code: z.string(), expires_at: z.string() }),
  handler: ({ name, read_only }, { tokens }) => tokens.offerPairing(read_only ? 'read' : 'edit', name),
})

export const acceptPairing = storeOperation({
  name: 'pair_accept',
  description: 'Use a pairing code up.',
  scope: 'admin',
  input: () => z.object({ code: text(2000), user_agent: z.optional(z.string()), browser: z.optional(text(200)) }),
  output: token,
  async handler({ code, user_agent, browser }, { tokens, snapshots }) {
    const paired = tokens.acceptPairing(code, { name: browserName(user_agent), secret: browser })
    await snapshots.publishManifest()
    return paired
  },
})

export const findToken = storeOperation({
  name: 'token_find',
  description: 'The token with this hash or id, to check a caller against.',
  scope: 'admin',
  input: () => z.object({ key: z.union([z.object({ hash: z.string() }), z.object({ id: z.string() })]) }),
  output: () => z.object({ token: z.optional(token()) }),
  handler: ({ key }, { tokens }) => ({ token: tokens.find(key) }),
})

export const accessOperations = [createToken, listTokens, revokeToken, offerPairing, acceptPairing, findToken]
