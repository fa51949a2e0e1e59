import { asFallback, asOf } from '../../brief/freshness.ts'
import type { Brief } from '../../brief/types.ts'
import type { Invocation } from '../../cli/command.ts'
import { toOndeckError } from '../../errors.ts'
import { unreconciled, type WrapUp } from '../../lists/wrap-up.ts'
import { readCache } from '../../system/files.ts'
import { currentBrief, embeddedSnapshot } from './current.ts'
import type { Local } from './first-paint.ts'
import { pendingFiles, recall } from './memory.ts'
import { isRefusal } from './publish.ts'
import { localWrapUp } from './sync.ts'

/** The best list that can be shown after `error`, with the cause in its header. Throws where there is none. */
export async function fallback(invocation: Invocation, local: Local, error: unknown): Promise<Brief> {
  const failure = toOndeckError(error)
  const { message } = failure
  const cause = invocation.client.send && failure.code === 'unavailable' ? `Offline: ${message}` : message
  const { copy, skew } = recall(invocation)
  invocation.client.skew ??= skew
  const kept = invocation.client.send ? copy && asOf(copy, invocation.now()) : embeddedSnapshot(invocation)

  if (isRefusal(error)) {
    const previous = await currentBrief(invocation).catch(() => kept)
    if (!previous?.freshness.handoff) throw error
    return asFallback(previous, `The new hand-off was refused: ${message} The previous list stands.`)
  }

  const unpublished = local.from || local.changed || !kept?.freshness.handoff
  const here = unpublished ? await localWrapUp(invocation, local).catch(() => undefined) : undefined
  const pending = pendingFiles(invocation).flatMap((file) => readCache<WrapUp>(file) ?? [])
  const newest = local.from
    ? here
    : [...pending, here ?? []].flat().sort((a, b) => Date.parse(b.at ?? '') - Date.parse(a.at ?? ''))[0]
  const keptAt = Date.parse(kept?.freshness.handoff?.at ?? '') - (skew ?? 0)
  const own = newest && (local.from || !(Date.parse(newest.at ?? '') < keptAt))
  const brief = own && (await unreconciled(newest, process.env.GITHUB_API_URL, Date.now()).catch(() => undefined))
  if (brief) {
    // Its time is by this machine's clock.
    invocation.client.skew = 0
    return asFallback(brief, `${cause} This is the local hand-off, not yet published.`)
  }
  if (!kept?.freshness.handoff) throw error
  return asFallback(kept, `${cause} This is the last copy.`)
}
