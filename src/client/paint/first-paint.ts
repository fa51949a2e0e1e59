import { currentBrief } from '../calls.ts'
import { type Client, within } from '../client.ts'
import { noteShown, outboxFiles } from '../memory.ts'
import { findLocal, type Local, type Painted, type Wanted, withNotices } from './local.ts'

/** Leaves time, within 1.5 s of starting, to parse and paint the local hand-off. */
const SERVER_DEADLINE_MS = 1000

/** The brief, after publishing whatever is new here. When nothing is, this reads one snapshot and loads no more code. */
export async function upToDate(client: Client, local: Local = findLocal(client)): Promise<Painted> {
  const hasNews = local.from !== undefined || local.changed || outboxFiles(client).length > 0
  if (!hasNews) {
    const brief = await currentBrief(client)
    const isNewStore = local.fingerprint !== '' && !brief.freshness.handoff
    if (!isNewStore) return { brief: withNotices(brief, local.notices), published: false }
  }
  return (await import('./publish.ts')).publishLocal(client, local)
}

/**
 * Gathers what is here, publishes it if it is new, and reads the list for the caller to print.
 * Where that fails or takes too long, it gives the best list that this machine has, marked as such.
 */
export async function firstPaint(client: Client, wanted?: Wanted): Promise<Painted> {
  const local = findLocal(client, wanted)
  const spentMs = process.uptime() * 1000
  const hurried = within(client, Math.max(SERVER_DEADLINE_MS - spentMs, SERVER_DEADLINE_MS / 2))
  const painted = await upToDate(hurried, local).catch(async (error) => {
    const { fallback } = await import('./fallback.ts')
    return { brief: await fallback(hurried, local, error), published: false }
  })
  noteShown(client, painted.brief)
  return painted
}
