import { optimisingLate } from './optimiser.ts'
import { usesNode20Libraries } from './sqlite-drivers.ts'

/** The part of `node:zlib` that Node 20 lacks, and its checksum. */
export interface Zstd {
  zstdCompressSync(data: Uint8Array, options: { params: Record<number, number>; pledgedSrcSize?: number }): Uint8Array
  /** Give `maxOutputLength` for a frame that may not state its size, as one from a stream does not. */
  zstdDecompressSync(data: Uint8Array, options?: { maxOutputLength: number }): Uint8Array
  crc32(data: Uint8Array, start?: number): number
}

/** Zstandard's number for the parameter "compression level". */
const LEVEL = 100
const NO_DICTIONARY = new Uint8Array(0)

async function inWebAssembly(): Promise<Zstd> {
  const { init, createCCtx, compressUsingDict, decompress } = (await import('@bokuweb/zstd-wasm')).default
  // `init` needs this module, which Node would compile anew under another flag.
  process.getBuiltinModule('node:fs/promises')
  await optimisingLate(init)
  // Only the call that takes a dictionary takes a context, and making a context costs as much as compressing a passage.
  let context: number | undefined
  return {
    zstdCompressSync: (data, { params }) => {
      context ??= createCCtx()
      return compressUsingDict(context, data, NO_DICTIONARY, params[LEVEL])
    },
    zstdDecompressSync: (data, options) => decompress(data, options && { defaultHeapSize: options.maxOutputLength }),
    crc32: (data, start) => process.getBuiltinModule('node:zlib').crc32(data, start),
  }
}

let loading: Promise<Zstd> | undefined

/** Node's own Zstandard, or a WebAssembly build of it where Node has none. */
export function loadZstd(): Promise<Zstd> {
  loading ??= usesNode20Libraries() ? inWebAssembly() : Promise.resolve(process.getBuiltinModule('node:zlib'))
  return loading
}
