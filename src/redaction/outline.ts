const encoder = new TextEncoder()
const SPACE = 0x20
/** The survey reads this far beyond a text's end. */
const PADDING = 4

/** The same bytes, to be read singly or four at a time. */
export interface ByteOutline {
  outline: Uint8Array
  view: DataView
}

function allocate(bytes: number): ByteOutline {
  const buffer = new ArrayBuffer(bytes)
  return { outline: new Uint8Array(buffer), view: new DataView(buffer) }
}

/** A buffer up to this size is kept for the next call, which then allocates nothing. */
const KEPT_BYTES = 4 * 1024 * 1024
let kept = allocate(64 * 1024)

/**
 * One byte for each UTF-16 index of a text: an ASCII character as it is, and any other as 128 plus its lowest six
 * bits. Bytes are read several times faster than a string. They are valid until the next call.
 */
export function byteOutlineOf(text: string): ByteOutline {
  const room = 3 * text.length + PADDING
  const result = room <= kept.outline.length ? kept : allocate(room)
  if (room <= KEPT_BYTES) kept = result
  const { outline, view } = result
  const { written } = encoder.encodeInto(text, outline)
  let from = 0
  let to = 0
  // Once as many bytes are left as characters, the rest is ASCII and is moved at once.
  while (written - from > text.length - to) {
    const four = view.getInt32(from)
    if ((four & 0x80808080) === 0) {
      view.setInt32(to, four)
      from += 4
      to += 4
      continue
    }
    const length = Math.max(1, Math.clz32(~four))
    from += length
    const last = outline[from - 1] as number
    // The first half of a surrogate pair.
    if (length === 4) outline[to++] = 128 | ((four >> 14) & 0x3c) | ((four >> 12) & 3)
    outline[to++] = last
  }
  if (from > to) outline.copyWithin(to, from, written)
  view.setInt32(text.length, SPACE * 0x01010101)
  return result
}
