import { OndeckError } from '../../errors.ts'
import { contextOf, type Redact } from '../../redaction/redact.ts'
import { RULES_VERSION } from '../../redaction/version.ts'
import { characterStart } from '../../text/utf8.ts'
import { joinTurns, redactTurns, sliceTurns, type TurnText } from '../turn-text.ts'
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
export function redactAfter(tail: string, given: TurnText, redact: Redact): { added: TurnText; retract: string } {
  const [first, second] = given.turns
  if (!first || !tail || (first.role && !first.continued)) return { added: redactTurns(given, redact), retract: '' }
  const end = second?.at ?? given.text.length
  const whole = redactTurns({ text: tail + given.text.slice(0, end), turns: [first] }, redact)
  let same = 0
  while (same < tail.length && tail[same] === whole.text[same]) same++
  same = characterStart(tail, same)
  const added = joinTurns([sliceTurns(whole, same), redactTurns(sliceTurns(given, end), redact)])
  return { added, retract: tail.slice(same) }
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
      const { text, facts, used } = reader.read(bytes, ended)
      const { added, retract } = redactAfter(context, text, redact)
      context = contextOf(context.slice(0, context.length - retract.length) + contextOf(added.text))
      if (used) isAtStart = false
      return { addition: { ...facts, ...added, retract, rules: RULES_VERSION }, used }
    },
    state: reader.state,
  }
}
