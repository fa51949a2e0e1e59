import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js'

/** The first `length` hex digits of the text's SHA-256. Synchronous, so that it can run inside a transaction. */
export const digest = (text: string, length = 64): string => bytesToHex(sha256(utf8ToBytes(text))).slice(0, length)
