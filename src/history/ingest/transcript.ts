import { lines, stringOf, TITLE_RANKS, type Transcript, valuesOf } from '../../agents/format.ts'
import { redactName } from '../../redaction/redact.ts'
import { LIMITS } from '../limits.ts'
import type { Facts } from '../types.ts'
import { isOwnCall, withoutOwnOutput } from './own-output.ts'

/** What must be remembered of the records so far. It holds none of their text. */
export interface TranscriptState {
  /** Fingerprints of the latest records, and of the calls to ondeck's own tools, separated by spaces. */
  seen: string
  nameRank: number
  dated: boolean
  skipped: number
}

export const NEW_TRANSCRIPT: TranscriptState = { seen: '', nameRank: 0, dated: false, skipped: 0 }

/** 52 bits from two multiplicative hashes. A digest would cost more than reading the record did. */
function fingerprint(id: string, text: string): string {
  let low = 0x811c9dc5
  let high = text.length
  for (const part of [id, text]) {
    for (let index = 0; index < part.length; index++) {
      const unit = part.charCodeAt(index)
      low = Math.imul(low ^ unit, 0x01000193)
      high = Math.imul(high + unit, 0x9e3779b1) ^ (high >>> 15)
    }
  }
  return ((high >>> 12) * 2 ** 32 + (low >>> 0)).toString(36)
}

export interface TranscriptWriter extends Transcript {
  /** The text and facts found since the last call. */
  take(): { text: string; facts: Facts }
  state(): TranscriptState
}

/** Lays records out as the text of a log. Speakers are told apart by signs, since a label would match every search. */
export function createTranscript(saved: TranscriptState): TranscriptWriter {
  const seen = new Set(saved.seen.split(' ').filter(Boolean))
  const oldestFirst = seen.values()
  let { nameRank, dated, skipped } = saved
  let parts: string[] = []
  let facts: Facts = {}

  function remember(key: string): void {
    seen.add(key)
    if (seen.size > LIMITS.rememberedRecords) seen.delete(oldestFirst.next().value ?? '')
  }

  function say(id: unknown, said: string, sign = ''): void {
    const text = withoutOwnOutput(said).trimEnd()
    if (!text) return
    if (typeof id === 'string') {
      const key = fingerprint(id, text)
      if (seen.has(key)) return
      remember(key)
    }
    parts.push(sign, text, '\n\n')
  }

  function name(kind: keyof typeof TITLE_RANKS, text: unknown): void {
    const rank = TITLE_RANKS[kind]
    if (rank < nameRank || (kind === 'prompt' && nameRank) || !stringOf(text).trim()) return
    nameRank = rank
    facts.name = redactName(stringOf(text))
  }

  const ownCall = (callId: unknown): string => fingerprint('ondeck', stringOf(callId))

  return {
    title: name,
    say(speaker, id, text) {
      // What starts with a tag is a slash command or a reminder.
      if (speaker === 'user' && !/^\s*</.test(text)) name('prompt', withoutOwnOutput(text))
      say(id, text, speaker === 'user' ? '> ' : '')
    },
    plan() {},
    updatePlan() {},
    describe() {},
    exclude() {},
    toolCall(id, call) {
      if (isOwnCall(call) && call.id) remember(ownCall(call.id))
      say(id, lines([call.name, valuesOf(call.input)]), '* ')
    },
    toolResult(id, { callId, text }) {
      if (!seen.has(ownCall(callId))) say(id, text)
    },
    print: (text) => void parts.push(text),
    at(time) {
      if (dated || (typeof time !== 'string' && typeof time !== 'number')) return
      const start = new Date(time).getTime()
      dated = start > 0
      if (dated) facts.created_at = start
    },
    skip: () => void skipped++,
    take() {
      const taken = { text: parts.join('').toWellFormed(), facts: { ...facts, skipped } }
      parts = []
      facts = {}
      return taken
    },
    state: () => ({ seen: [...seen].join(' '), nameRank, dated, skipped }),
  }
}
