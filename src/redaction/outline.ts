const encoder = new TextEncoder()
/** Serves every text of an ordinary size, so that a call allocates nothing. */
const SHARED = new Uint8Array(3 * 64 * 1024)

/**
 * One byte for each UTF-16 index of a text: an ASCII character as it is, and any other as 128 plus its lowest six
 * bits. The loops that see every character read these several times faster than they read a string. The result is
 * valid until the next call, and may be longer than the text.
 */
export function outlineOf(text: string): Uint8Array {
  const bytes = 3 * text.length <= SHARED.length ? SHARED : new Uint8Array(3 * text.length)
  const { written } = encoder.encodeInto(text, bytes)
  // Once as many bytes are left as characters, the rest is ASCII and is moved at once.
  let from = 0
  let to = 0
  while (written - from > text.length - to) {
    const byte = bytes[from] as number
    const length = byte < 128 ? 1 : Math.clz32(~(byte << 24))
    from += length
    const last = bytes[from - 1] as number
    if (length === 4) bytes[to++] = last
    bytes[to++] = last
  }
  if (from > to) bytes.copyWithin(to, from, written)
  return bytes
}
