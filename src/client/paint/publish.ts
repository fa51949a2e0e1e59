import type { Brief } from '../../brief/types.ts'
import { OndeckError, toOndeckError } from '../../errors.ts'
import type { Published } from '../../lists/lists.ts'
import { readWrapUp, type WrapUp } from '../../lists/wrap-up.ts'
import { currentBrief, requireTrust } from '../calls.ts'
import type { Client } from '../client.ts'
import { outboxFiles } from '../memory.ts'
import { afterAnAnswer, isRefusal, keepForLater, sendOutbox, sendWrapUp } from '../outbox.ts'
import { type Local, markPublished, type Painted, withNotices } from './local.ts'

/** Publishes a hand-off that exists nowhere else that ondeck would look, and keeps it for later if that fails. */
export async function publishOrKeep(client: Client, wrapUp: WrapUp): Promise<Published> {
  await requireTrust(client)
  try {
    const notices = await sendOutbox(client)
    const published = await sendWrapUp(client, wrapUp)
    return { ...published, ...withNotices(published, notices) }
  } catch (error) {
    const { code, message } = toOndeckError(error)
    if (isRefusal(error) || code === 'forbidden') throw error
    // What the store would refuse is refused now, and not on some later run.
    await readWrapUp(wrapUp, wrapUp.settings ?? {}, process.env.GITHUB_API_URL)
    try {
      keepForLater(client, wrapUp)
    } catch {
      // The disk that the store is on cannot take it either, and the first error names the cause.
      throw error
    }
    throw new OndeckError(code, `${message} The hand-off is kept here, and a later run will publish it.`)
  }
}

/** A file that was asked for by name is shown even where a newer hand-off stands; its header says so. */
async function publishNamed(client: Client, wrapUp: WrapUp): Promise<Brief> {
  const { published, ...brief } = await publishOrKeep(client, wrapUp)
  return published === brief.freshness.handoff?.id ? brief : currentBrief(client, { handoff: published })
}

async function publishFound(client: Client, wrapUp: WrapUp): Promise<Brief> {
  const { published, ...brief } = await sendWrapUp(client, wrapUp)
  const isCurrent = published === brief.freshness.handoff?.id || brief.others.some((list) => list.handoff === published)
  const older = `${wrapUp.source} here is older than this list, and differs. \`ondeck wrapup --at now\` makes it the list.`
  return withNotices(brief, isCurrent ? [] : [older])
}

/** Publishes what waits in the outbox and what stands in the working folder, and gives the brief to show. */
export async function publishLocal(caller: Client, local: Local): Promise<Painted> {
  await requireTrust(caller)
  const [wrapUp] = await Promise.all([local.read(), caller.backend.prepare('store')])
  if (local.from && wrapUp) return { brief: await publishNamed(caller, wrapUp), published: true }

  const hadOutbox = outboxFiles(caller).length > 0
  const notices = [...local.notices, ...(await sendOutbox(caller))]
  const client = hadOutbox ? afterAnAnswer(caller) : caller
  if (!wrapUp || !local.changed) {
    const stored = await currentBrief(client)
    // A store that has no list, a new one for example, is sent even the unchanged files.
    if (!wrapUp || stored.freshness.handoff) {
      markPublished(client, local)
      return { brief: withNotices(stored, notices), published: false }
    }
  }

  try {
    const brief = await publishFound(client, wrapUp)
    markPublished(client, local)
    return { brief: withNotices(brief, notices), published: true }
  } catch (error) {
    if (toOndeckError(error).code !== 'forbidden') throw error
    const brief = await currentBrief(client)
    if (!brief.freshness.handoff) throw error
    const unsent = `This token cannot publish, so ${wrapUp.source} here was not sent.`
    return { brief: withNotices(brief, [...notices, unsent]), published: false }
  }
}
