import { OndeckError } from '../../errors.ts'
import { CONTEXT_CHARS, contextOf, type Redact } from '../../redaction/redact.ts'
import { RULES_VERSION } from '../../redaction/version.ts'
import { characterStart } from '../../text/utf8.ts'
import { joinedText, type LogTurn, lengthOf, redactTurns, sliceTurns } from '../turn-text.ts'
import type { Addition } from '../types.ts'
import type { Bookmark } from './bookmark.ts'
import { createLogReader, type ReaderState } from './reader.ts'

/** Takes in one log. The uploader runs it on a file's bytes, and the store on those of an append. */
export interface Pipeline {
  /**
   * @param ended Nothing follows for now.
   * @returns `used`: the bytes beyond these are an unfinished character or record. Pass them again, with what follows.
   */
  read(bytes: Uint8Array, ended: boolean): { addition: Addition; used: number }
  state(): ReaderState
}

const NEWLINE = 0x0a

/** A slice of a log without its unfinished last line, if it has others. That keeps the two halves of a secret together. */
export const upToLineEnd = (bytes: Uint8Array): Uint8Array =>
  bytes.subarray(0, bytes.lastIndexOf(NEWLINE) + 1 || bytes.length)

/** Redacts new text. Terminal output is redacted with the text before it, since a secret can lie across the two. */
export function redactAfter(tail: string, given: LogTurn[], redact: Redact): { added: LogTurn[]; retract: string } {
  const [first, ...others] = given
  if (!first || !tail || (first.role && !first.continued)) return { added: redactTurns(given, redact), retract: '' }
  const withTail = redactTurns([{ ...first, text: tail + first.text }], redact)
  const redacted = joinedText(withTail)
  let same = 0
  while (same < tail.length && tail[same] === redacted[same]) same++
  same = characterStart(tail, same)
  return { added: [...sliceTurns(withTail, same), ...redactTurns(others, redact)], retract: tail.slice(same) }
}

/** By its byte order mark, or by the zero in every other byte of Latin text. */
function isUtf16(start: Uint8Array): boolean {
  const [first, second] = start
  if ((first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff)) return true
  const zeros = Array.from(start.subarray(0, 8), (byte) => (byte ? '1' : '0')).join('')
  return zeros === '10101010' || zeros === '01010101'
}

/**
 * Bytes of a log in any format → turns → redacted text.
 *
 * @param tail The end of the text that is stored already.
 */
export function createPipeline(bookmark: Bookmark, tail: string, redact: Redact): Pipeline {
  const reader = createLogReader(bookmark.reader, redact)
  let context = tail
  let isAtStart = bookmark.offset <= (bookmark.held?.character.length ?? 0)
  return {
    read(bytes, ended) {
      if (isAtStart && isUtf16(bytes)) {
        const advice = 'Convert it first: `iconv -f UTF-16 -t UTF-8`, or in PowerShell `Out-File -Encoding utf8`.'
        throw new OndeckError('invalid', `This log is UTF-16, and ondeck reads UTF-8. ${advice}`)
      }
      const { turns, facts, used } = reader.read(bytes, ended)
      const { added, retract } = redactAfter(context, turns, redact)
      const addedEnd = joinedText(sliceTurns(added, lengthOf(added) - CONTEXT_CHARS - 1))
      context = contextOf(context.slice(0, context.length - retract.length) + addedEnd)
      if (used) isAtStart = false
      return { addition: { ...facts, turns: added, retract, rules: RULES_VERSION }, used }
    },
    state: reader.state,
  }
}
