/** What the cron and webhooks call, and the server's status. */
import * as z from 'zod/mini'
import { SCOPES } from '../../access/scopes.ts'
import { OndeckError } from '../../errors.ts'
import { storeOperation, text } from './shapes.ts'

const nothing = z.object({})

export const tick = storeOperation({
  name: 'tick',
  description: 'Sweep GitHub for every active project, and publish what changed.',
  scope: 'admin',
  input: () => nothing,
  output: () => nothing,
  handler: (_input, { upkeep }) => upkeep.tick().then(() => ({})),
})

export const claimDailyWork = storeOperation({
  name: 'claim_daily_work',
  description: 'Answers true once a day.',
  scope: 'admin',
  input: () => nothing,
  output: () => z.boolean(),
  handler: (_input, { upkeep }) => upkeep.claimDailyWork(),
})

export const receiveWebhook = storeOperation({
  name: 'webhook',
  description: 'Apply a GitHub delivery whose signature has been checked.',
  scope: 'admin',
  input: () => z.object({ event: text(100), body: z.string() }),
  output: () => z.object({ changed: z.array(z.object({ project: z.string(), version: z.int() })) }),
  handler({ event, body }, { upkeep }) {
    let payload: unknown
    try {
      payload = JSON.parse(body.startsWith('payload=') ? (new URLSearchParams(body).get('payload') ?? '') : body)
    } catch {
      throw new OndeckError('invalid', 'The delivery is neither JSON nor a form with JSON in its field "payload".')
    }
    return { changed: upkeep.receive(event, payload) }
  },
})

export const readStatus = storeOperation({
  name: 'status',
  description: "What the caller's token allows, and when the cron and a webhook last ran.",
  scope: 'read',
  checksProjects: true,
  route: { method: 'GET', path: '/api/status' },
  input: () => nothing,
  output: () =>
    z.object({
      name: z.string(),
      scope: z.enum(SCOPES),
      projects: z.optional(z.array(z.string())),
      history: z.optional(z.boolean()),
      cron_at: z.nullable(z.string()),
      webhook_at: z.nullable(z.string()),
      github_token: z.boolean(),
      kv_error: z.nullable(z.string()),
    }),
  handler: async (_input, { upkeep }, caller) => ({ ...caller, ...(await upkeep.status()) }),
})

export const upkeepOperations = [tick, claimDailyWork, receiveWebhook, readStatus]
