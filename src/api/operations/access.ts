import * as z from 'zod/mini'
import { SCOPES } from '../../access/scopes.ts'
import type { HashedToken } from '../../access/tokens.ts'
import { ago } from '../../text/phrases.ts'
import { oneLine } from '../../text/terminal.ts'
import { described } from '../operation.ts'
import { storeOperation, text, words } from './shapes.ts'

const token = z.object({ id: z.string(), name: z.string(), scope: z.enum(SCOPES), created_at: z.string() })

export const createToken = storeOperation({
  name: 'token_create',
  description: 'Create a token. It is shown once.',
  scope: 'admin',
  route: { method: 'POST', path: '/api/tokens' },
  command: { name: 'token create' },
  input: z.object({
    scope: described('read, revise, write or admin; each allows what the ones before it do.', z.enum(SCOPES)),
    name: z.optional(described('Shown as the author of its revisions.', words(100))),
  }),
  output: z.extend(token, { token: z.string() }),
  async handler({ scope, name }, { tokens, snapshots }) {
    const made = tokens.create(scope, name)
    await snapshots.publishManifest()
    return made
  },
  // Through a pipe it is the token alone, for `TOKEN=$(ondeck token create …)`.
  text: (made, { style }) =>
    style.rich
      ? `${made.token}\n\nToken ${made.id} (${oneLine(made.name)}) has scope ${made.scope}. It is shown only now.`
      : made.token,
})

export const listTokens = storeOperation({
  name: 'token_list',
  description: 'List the tokens and the paired browsers.',
  scope: 'admin',
  route: { method: 'GET', path: '/api/tokens' },
  command: { name: 'token list' },
  input: z.object({}),
  output: z.object({ tokens: z.array(token) }),
  handler: (_input, { tokens }) => ({ tokens: tokens.list().map(({ hash: _secret, ...shown }) => shown) }),
  text: ({ tokens }, { now }) =>
    tokens
      .map((at) => `${at.id}  ${at.scope.padEnd(6)}  ${ago(at.created_at, now).padEnd(12)} ${oneLine(at.name)}`)
      .join('\n') || 'No tokens yet. `ondeck token create --scope read` makes one.',
})

export const revokeToken = storeOperation({
  name: 'token_revoke',
  description: 'Revoke a token, or sign a paired browser out.',
  scope: 'admin',
  route: { method: 'DELETE', path: '/api/tokens/{id}' },
  command: { name: 'token revoke', argument: { field: 'id', label: 'ID' } },
  input: z.object({ id: words(64) }),
  output: z.object({ revoked: z.string() }),
  async handler({ id }, { tokens, snapshots }) {
    tokens.revoke(id)
    await snapshots.publishManifest()
    return { revoked: id }
  },
  text: ({ revoked }) => `Revoked ${revoked}.`,
})

export const offerPairing = storeOperation({
  name: 'pair',
  description: 'Make a one-time code that signs a browser in, read-only, at /pair?code=CODE.',
  scope: 'admin',
  route: { method: 'POST', path: '/api/pairings' },
  input: z.object({ name: z._default(words(100), 'paired browser') }),
  output: z.object({ code: z.string(), expires_at: z.string() }),
  handler: ({ name }, { tokens }) => tokens.offerPairing(name),
})

export const acceptPairing = storeOperation({
  name: 'pair_accept',
  description: 'Use a pairing code up.',
  scope: 'admin',
  input: z.object({ code: text(2000) }),
  output: token,
  async handler({ code }, { tokens, snapshots }) {
    const paired = tokens.acceptPairing(code)
    await snapshots.publishManifest()
    return paired
  },
})

export const hashedTokens = storeOperation({
  name: 'token_hashes',
  description: 'The tokens as they are kept, to check a caller against.',
  scope: 'admin',
  input: z.object({}),
  output: z.custom<HashedToken[]>(),
  handler: (_input, { tokens }) => tokens.list(),
})

export const accessOperations = [createToken, listTokens, revokeToken, offerPairing, acceptPairing, hashedTokens]
