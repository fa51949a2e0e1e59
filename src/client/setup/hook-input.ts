import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { HookEvent, Payload } from '../../agents/hook.ts'
import { OndeckError } from '../../errors.ts'
import { makePrivateFolder } from '../../system/files.ts'
import { parseJsonObject } from '../../text/json.ts'
import { size } from '../../text/phrases.ts'

/** A prompt can hold a large paste. */
const EVENT_BYTES = 32 * 1024 * 1024
const SILENCE_MS = 2000
const MAY_END_OBJECT = /\}\s*$/

/** Reads an agent's event from standard input. Some agents leave that open, so the event's end is told by its JSON. */
export function readPayload(): Promise<Payload> {
  const { stdin } = process
  const chunks: Buffer[] = []
  let length = 0
  const parse = (): Payload => parseJsonObject(new TextDecoder().decode(Buffer.concat(chunks)), "The agent's event")

  return new Promise<Payload>((resolve, reject) => {
    function finish(isLast: boolean): void {
      try {
        resolve(parse())
      } catch (error) {
        if (isLast) reject(error)
      }
    }
    const silence = setTimeout(() => finish(true), SILENCE_MS).unref()
    stdin.on('error', reject).on('end', () => finish(true))
    stdin.on('data', (chunk: Buffer) => {
      silence.refresh()
      chunks.push(chunk)
      length += chunk.length
      if (length > EVENT_BYTES) {
        reject(new OndeckError('too_large', `The agent's event is over the limit of ${size(EVENT_BYTES)}.`))
      } else if (MAY_END_OBJECT.test(chunk.subarray(-8).toString())) finish(false)
    })
  }).finally(() => stdin.destroy())
}

/** Whether another of ondeck's hooks has had this very event. The note of it is cleared out with old relays. */
export function isRepeat(home: string, { session, occurrence }: HookEvent): boolean {
  if (!occurrence) return false
  const folder = join(home, 'relays')
  try {
    makePrivateFolder(folder)
    writeFileSync(join(folder, `${session}-${occurrence}`.replace(/[^\w-]/g, '_').slice(-200)), '', { flag: 'wx' })
    return false
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException
    return code === 'EEXIST' && syscall === 'open'
  }
}
