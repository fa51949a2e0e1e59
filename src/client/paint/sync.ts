import type { Brief } from '../../brief/types.ts'
import type { Invocation } from '../../cli/command.ts'
import { toOndeckError } from '../../errors.ts'
import type { WrapUp } from '../../lists/wrap-up.ts'
import { currentBrief } from './current.ts'
import type { Local, Painted } from './first-paint.ts'
import { gatherFile, gatherFound } from './gather.ts'
import { remember } from './memory.ts'
import { publish, publishOrKeep, publishPending } from './publish.ts'

const gathered = new WeakMap<Local, Promise<WrapUp | undefined>>()

/** The hand-off that stands in the working folder. It is read once: standard input cannot be read again. */
export function localWrapUp(invocation: Invocation, local: Local): Promise<WrapUp | undefined> {
  async function gather(): Promise<WrapUp | undefined> {
    const checkout = invocation.checkout()
    const wrapUp = local.from ? gatherFile(checkout, local.from) : await gatherFound(checkout, local.candidates)
    return wrapUp && { ...wrapUp, section: local.section ?? wrapUp.section }
  }
  const wrapUp = gathered.get(local) ?? gather()
  gathered.set(local, wrapUp)
  return wrapUp
}

const withNotice = (brief: Brief, notice: string): Brief => ({ ...brief, notices: [...brief.notices, notice] })

/** Publishes what is pending and what stands in the working folder, and gives the brief to show. */
export async function publishLocal(invocation: Invocation, local: Local): Promise<Painted> {
  const wrapUp = await localWrapUp(invocation, local)
  const noted = local.from ? undefined : { published: { [invocation.checkout().root]: local.fingerprint } }
  if (!local.from) await publishPending(invocation)
  if (!wrapUp) {
    remember(invocation, noted ?? {})
    return { brief: await currentBrief(invocation), published: false }
  }

  try {
    const { published, ...brief } = await (local.from ? publishOrKeep : publish)(invocation, wrapUp, noted)
    if (published === brief.freshness.handoff?.id) return { brief, published: true }
    // A file that was asked for by name is shown even where a newer hand-off stands; its header says so.
    if (local.from) return { brief: await currentBrief(invocation, { handoff: published }), published: true }
    const older = `${wrapUp.source} here is older than this list, and differs. \`ondeck wrapup --at now\` makes it the list.`
    return { brief: withNotice(brief, older), published: true }
  } catch (error) {
    if (local.from || toOndeckError(error).code !== 'forbidden') throw error
    const brief = await currentBrief(invocation)
    if (!brief.freshness.handoff) throw error
    return {
      brief: withNotice(brief, `This token cannot publish, so ${wrapUp.source} here was not sent.`),
      published: false,
    }
  }
}
