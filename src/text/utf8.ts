const decoder = new TextDecoder('utf-8', { ignoreBOM: true })
const encoder = new TextEncoder()

export const decode = (bytes: Uint8Array): string => decoder.decode(bytes)
export const encode = (text: string): Uint8Array => encoder.encode(text)

export const continuesCharacter = (byte: number | undefined): boolean => ((byte ?? 0) & 0xc0) === 0x80

/** The length of `bytes` without a character that is cut off at their end. */
export function wholeLength(bytes: Uint8Array): number {
  for (let back = 1; back <= Math.min(3, bytes.length); back++) {
    const byte = bytes[bytes.length - back] ?? 0
    if (continuesCharacter(byte)) continue
    const needed = Math.clz32(~(byte << 24))
    return needed > back ? bytes.length - back : bytes.length
  }
  return bytes.length
}

/** `index`, or the one before it where it would part a surrogate pair. */
export const characterStart = (text: string, index: number): number =>
  index > 0 && (text.charCodeAt(index) & 0xfc00) === 0xdc00 ? index - 1 : index
