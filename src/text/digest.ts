import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex } from '@noble/hashes/utils.js'
import { encode } from './utf8.ts'

/** The first `length` hex digits of the text's SHA-256. Synchronous, so that it can run inside a transaction. */
export const digest = (text: string, length = 64): string => bytesToHex(sha256(encode(text))).slice(0, length)
