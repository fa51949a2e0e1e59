import { messageOf, OndeckError } from '../../errors.ts'
import { size } from '../../text/phrases.ts'

export const BODY_BYTES = 8 * 1024 * 1024
const FORM_BYTES = 64 * 1024

/** Reads a request's body, and stops as soon as it passes the limit, which counts bytes after decompression. */
export async function readBody(request: Request, limit = BODY_BYTES): Promise<Uint8Array<ArrayBuffer>> {
  const { headers } = request
  const refusal = new OndeckError('too_large', `The request's body is over the limit of ${size(limit)}.`)
  if (Number(headers.get('content-length')) > limit) throw refusal
  const encoding = headers.get('content-encoding')?.toLowerCase() ?? 'identity'
  if (encoding !== 'identity' && encoding !== 'gzip') {
    throw new OndeckError('invalid', `Content-Encoding "${encoding}" is not supported. Send gzip, or none.`)
  }

  let length = 0
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      length += chunk.length
      if (length > limit) throw refusal
      controller.enqueue(chunk)
    },
  })
  // The runtime ends such a body at the length that was checked above, and reads it faster than the counter would.
  const isOfKnownLength = encoding === 'identity' && headers.has('content-length') && !headers.has('transfer-encoding')
  try {
    if (isOfKnownLength) return new Uint8Array(await request.arrayBuffer())
    const plain = encoding === 'gzip' ? request.body?.pipeThrough(new DecompressionStream('gzip')) : request.body
    return new Uint8Array(await new Response(plain?.pipeThrough(counter)).arrayBuffer())
  } catch (error) {
    if (length > limit) throw refusal
    throw new OndeckError('invalid', `The request's body could not be read: ${messageOf(error)}`)
  }
}

export const readBodyText = async (request: Request, limit?: number): Promise<string> =>
  new TextDecoder().decode(await readBody(request, limit))

/** The fields that a page's form has posted. */
export const readForm = async (request: Request, limit = FORM_BYTES): Promise<Record<string, string | undefined>> =>
  Object.fromEntries(new URLSearchParams(await readBodyText(request, limit)))
