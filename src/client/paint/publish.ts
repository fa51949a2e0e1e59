import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { publishHandoff } from '../../api/operations/list.ts'
import type { Invocation } from '../../cli/command.ts'
import { OndeckError, toOndeckError } from '../../errors.ts'
import type { Published } from '../../lists/lists.ts'
import { readWrapUp, type WrapUp } from '../../lists/wrap-up.ts'
import { readCache, writeWhole } from '../../system/files.ts'
import { complain } from '../../system/streams.ts'
import { digest } from '../../text/digest.ts'
import { iso } from '../../text/phrases.ts'
import { type Memory, pendingFiles, pendingFolder, sawBrief } from './memory.ts'

/** The hand-off itself is at fault, so sending it again cannot help. */
export const isRefusal = (error: unknown): boolean => ['invalid', 'too_large'].includes(toOndeckError(error).code)

export async function publish(invocation: Invocation, wrapUp: WrapUp, noted?: Memory): Promise<Published> {
  const answer = await invocation.client.call(publishHandoff, { ...wrapUp, clock: wrapUp.clock && iso(Date.now()) })
  const { published: _id, ...brief } = answer
  sawBrief(invocation, brief, noted)
  return answer
}

/** Publishes a hand-off that exists nowhere else that ondeck would look, and keeps it for later if that fails. */
export async function publishOrKeep(invocation: Invocation, wrapUp: WrapUp, noted?: Memory): Promise<Published> {
  try {
    await publishPending(invocation)
    return await publish(invocation, wrapUp, noted)
  } catch (error) {
    if (isRefusal(error) || toOndeckError(error).code === 'forbidden') throw error
    // What the store would refuse is refused now, and not on some later run.
    await readWrapUp(wrapUp, wrapUp.settings ?? {}, process.env.GITHUB_API_URL)
    const name = `${Date.parse(wrapUp.at ?? '')}-${digest(wrapUp.markdown, 8)}.json`
    writeWhole(join(pendingFolder(invocation), name), JSON.stringify(wrapUp))
    const { code, message } = toOndeckError(error)
    throw new OndeckError(code, `${message} The hand-off is kept here, and a later run will publish it.`)
  }
}

export async function publishPending(invocation: Invocation): Promise<void> {
  for (const file of pendingFiles(invocation)) {
    const wrapUp = readCache<WrapUp>(file)
    try {
      if (wrapUp) await publish(invocation, wrapUp)
    } catch (error) {
      if (!isRefusal(error)) throw error
      writeWhole(`${file}.refused`, JSON.stringify(wrapUp))
      complain(`A pending hand-off was refused (${toOndeckError(error).message}). It is in ${file}.refused.`)
    }
    rmSync(file, { force: true })
  }
}
