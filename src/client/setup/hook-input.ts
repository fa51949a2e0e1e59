import { readSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { HookEvent, Payload } from '../../agents/hook.ts'
import { OndeckError } from '../../errors.ts'
import { makePrivateFolder } from '../../system/files.ts'
import { parseJsonObject } from '../../text/json.ts'
import { size } from '../../text/phrases.ts'
import { relaysFolder } from '../relay.ts'

/** A prompt can hold a large paste. */
const EVENT_BYTES = 32 * 1024 * 1024
const CHUNK_BYTES = 64 * 1024
const SILENCE_MS = 2000
const MAY_END_OBJECT = /\}\s*$/

/** The next bytes of standard input. None at its end, or when it has been silent for too long. */
async function nextChunk(): Promise<Buffer> {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES)
  for (const end = Date.now() + SILENCE_MS; Date.now() < end; ) {
    try {
      return chunk.subarray(0, readSync(0, chunk))
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error
    }
    await new Promise((resolve) => setTimeout(resolve, 1))
  }
  return Buffer.alloc(0)
}

/** Reads an agent's event from standard input. Some agents leave that open, so the event's end is told by its JSON. */
export async function readPayload(): Promise<Payload> {
  // Making the stream stops reads of a pipe from blocking. Reading through the stream would slow the hook by a tenth.
  void process.stdin
  const chunks: Buffer[] = []
  for (let length = 0; length <= EVENT_BYTES; ) {
    const chunk = await nextChunk()
    chunks.push(chunk)
    length += chunk.length
    if (chunk.length && !MAY_END_OBJECT.test(chunk.subarray(-8).toString())) continue
    try {
      return parseJsonObject(new TextDecoder().decode(Buffer.concat(chunks)), "The agent's event")
    } catch (error) {
      if (!chunk.length) throw error
    }
  }
  throw new OndeckError('too_large', `The agent's event is over the limit of ${size(EVENT_BYTES)}.`)
}

/** Whether another of ondeck's hooks has had this very event. The note of it is cleared out with old relays. */
export function isRepeat(home: string, { session, occurrence }: HookEvent): boolean {
  if (!occurrence) return false
  const folder = relaysFolder(home)
  try {
    makePrivateFolder(folder)
    writeFileSync(join(folder, `${session}-${occurrence}`.replace(/[^\w-]/g, '_').slice(-200)), '', { flag: 'wx' })
    return false
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException
    return code === 'EEXIST' && syscall === 'open'
  }
}
