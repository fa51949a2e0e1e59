/** What to show when the store does not answer, or refuses the new hand-off. */
import { asFallback } from '../../brief/freshness.ts'
import type { Brief } from '../../brief/types.ts'
import { toOndeckError } from '../../errors.ts'
import { unreconciled, type WrapUp } from '../../lists/wrap-up.ts'
import { iso } from '../../text/phrases.ts'
import { currentBrief } from '../calls.ts'
import { type Client, placeOf } from '../client.ts'
import { editText, isEdit, isRefusal, waitingIn } from '../outbox.ts'
import { redacted } from '../outgoing.ts'
import { hasUsedName, isUntrusted } from '../trust.ts'
import { type Local, withNotices } from './local.ts'

const timeOf = (dated: { at?: string } | null | undefined): number => Date.parse(dated?.at ?? '') || 0

/** The hand-off of this checkout that no store has seen, if it is newer than the last copy. Its time is the store's. */
async function unpublished(client: Client, local: Local, copy: Brief | undefined): Promise<WrapUp | undefined> {
  const { backend } = client
  const { checkout } = placeOf(client)
  const isUnsent = local.from || local.changed || !copy?.freshness.handoff
  const here = isUnsent ? await local.read().catch(() => undefined) : undefined
  if (local.from) return here

  const waiting = waitingIn(client).flatMap((entry) => (isEdit(entry) ? [] : entry))
  const own = waiting.filter((wrapUp) => !wrapUp.checkout || wrapUp.checkout === checkout)
  const [newest] = [...own, ...(here ? [here] : [])].sort((a, b) => timeOf(b) - timeOf(a))
  if (!newest) return undefined
  const skew = newest.clock ? backend.now() - Date.now() : 0
  const at = timeOf(newest) + skew
  return at >= timeOf(copy?.freshness.handoff) ? { ...newest, at: iso(at) } : undefined
}

async function bestAtHand(client: Client, local: Local, error: unknown): Promise<Brief> {
  const { backend } = client
  const { code, message } = toOndeckError(error)
  const copy = hasUsedName(client) ? backend.lastBrief(placeOf(client)) : undefined

  if (isRefusal(error)) {
    const previous = await currentBrief(client).catch(() => copy)
    if (!previous?.freshness.handoff) throw error
    return asFallback(previous, `The new hand-off was refused: ${message} The previous list stands.`)
  }

  const cause = backend.url && code === 'unavailable' ? `Offline: ${message}` : message
  const wrapUp = await unpublished(client, local, copy)
  const parsing = wrapUp && unreconciled(redacted(client, wrapUp), process.env.GITHUB_API_URL, backend.now())
  const brief = await parsing?.catch(() => undefined)
  if (brief) return asFallback(brief, `${cause} This is the local hand-off, not yet published.`)
  if (!copy?.freshness.handoff) throw error
  return asFallback(copy, `${cause} This is the last copy.`)
}

/** The best list that can be shown after `error`, with the cause in its header. Throws where there is none. */
export async function fallback(client: Client, local: Local, error: unknown): Promise<Brief> {
  if (isUntrusted(error)) throw error
  const brief = await bestAtHand(client, local, error)
  const edits = waitingIn(client).filter(isEdit).map(editText)
  return withNotices(brief, edits.length > 0 ? [`Not sent yet: ${edits.join(', ')}.`] : [])
}
