import { verify } from '@octokit/webhooks-methods'
import { OndeckError } from '../../errors.ts'
import type { Call } from '../operation.ts'
import { receiveWebhook } from '../operations/upkeep.ts'
import type { App } from './auth.ts'
import { readBodyText } from './body.ts'
import type { Edge } from './edge.ts'

export function addWebhookRoute(app: App, secret: string | undefined, call: Call, edge: Edge): void {
  app.post('/webhooks/github', async (c) => {
    if (!secret) {
      throw new OndeckError(
        'forbidden',
        'This server takes no webhooks: set ONDECK_WEBHOOK_SECRET, and give GitHub the same secret.',
      )
    }
    const signature = c.req.header('x-hub-signature-256') ?? ''
    const body = /^sha256=[0-9a-f]{64}$/.test(signature) && (await readBodyText(c.req.raw))
    if (!body || !(await verify(secret, body, signature))) {
      throw new OndeckError(
        'unauthorized',
        "The signature is missing or wrong. The webhook's secret must equal ONDECK_WEBHOOK_SECRET.",
      )
    }
    const { changed } = await call(receiveWebhook, { event: c.req.header('x-github-event') ?? '', body })
    edge.wrote(changed)
    return c.json({ projects: changed.length })
  })
}
