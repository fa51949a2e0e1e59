import type { Redact } from '../redaction/redact.ts'
import { characterStart } from '../text/utf8.ts'

export const ROLES = ['user', 'assistant', 'thinking', 'tool_call', 'tool_result', 'summary'] as const

export type Role = (typeof ROLES)[number]

/** All that is known of a turn besides its text. */
export interface TurnHead {
  /** Null for terminal output, and for text that was stored without turns. */
  role: Role | null
  time?: number
  /** The turn began before this text. */
  continued?: boolean
  /** The same on a tool call and on its result. */
  call?: string
  tool?: string
  command?: string
  reads?: string[]
  changes?: string[]
  failed?: boolean
}

/** A turn runs from `at`, a UTF-16 index, up to the next one. */
export interface TurnStart extends TurnHead {
  at: number
}

/** Part of a log, with the places where its turns start. Unless the text is empty, the first turn starts at 0. */
export interface TurnText {
  text: string
  turns: TurnStart[]
}

export const NO_TEXT: TurnText = { text: '', turns: [] }

/** In the log, speakers are told apart by signs, since a label would match every search. */
const SIGNS: Partial<Record<Role, string>> = { user: '> ', tool_call: '* ' }
const TURN_END = '\n\n'
const COMMAND_CHARS = 300

/** How a turn stands in the log. */
export const logTextOf = (role: Role, said: string): string => (SIGNS[role] ?? '') + said + TURN_END

/**
 * The reverse of {@link logTextOf}, for a whole turn or a part of one. A call also loses its tool's name.
 *
 * @param unfinished The turn goes on behind this part, so a blank line at its end is the speaker's own.
 */
export function saidIn({ role, continued, tool }: TurnHead, logText: string, unfinished = false): string {
  if (!role) return logText
  const said = !unfinished && logText.endsWith(TURN_END) ? logText.slice(0, -TURN_END.length) : logText
  const lead = (SIGNS[role] ?? '') + (tool ?? '')
  if (continued || !said.startsWith(lead)) return said
  return said.slice(tool ? lead.length + 1 : lead.length)
}

export const plainText = (text: string): TurnText => ({ text, turns: text ? [{ at: 0, role: null }] : [] })

/** Each turn with its own text. */
export function textsOfTurns({ text, turns }: TurnText): { turn: TurnStart; text: string }[] {
  return turns.map((turn, index) => ({ turn, text: text.slice(turn.at, turns[index + 1]?.at) }))
}

/** The index of the last turn that starts at or before a place. */
function turnIndexAt(turns: TurnStart[], place: number): number {
  let [low, high] = [0, turns.length - 1]
  while (low < high) {
    const middle = Math.ceil((low + high) / 2)
    if ((turns[middle]?.at ?? 0) <= place) low = middle
    else high = middle - 1
  }
  return low
}

export function sliceTurns({ text, turns }: TurnText, from: number, to = text.length): TurnText {
  if (from >= to) return NO_TEXT
  const within = turns.slice(turnIndexAt(turns, from), turnIndexAt(turns, to - 1) + 1)
  return {
    text: text.slice(from, to),
    turns: within.map((turn) =>
      turn.at < from ? { ...turn, at: 0, continued: true } : { ...turn, at: turn.at - from },
    ),
  }
}

/** Joins texts. A turn that was cut in two becomes one again, and so does terminal output. */
export function joinTurns(parts: TurnText[]): TurnText {
  let text = ''
  const turns: TurnStart[] = []
  for (const part of parts) {
    for (const turn of part.turns) {
      const previous = turns.at(-1)
      const goesOn = previous?.role === turn.role && (turn.continued || turn.role === null)
      if (!goesOn) turns.push(text ? { ...turn, at: turn.at + text.length } : turn)
    }
    text += part.text
  }
  return { text, turns }
}

/** A command or path is a copy of part of its turn's text, and must not keep a secret that the text has lost. */
function redactCall(turn: TurnStart, before: string, after: string, redact: Redact): TurnStart {
  const clean = (detail: string): string => (after.includes(detail) ? detail : redact(detail))
  const command = clean(turn.command ?? '')
  const isSafe = before === after || after.includes(command)
  return {
    ...turn,
    tool: turn.tool && clean(turn.tool),
    command: (isSafe && command.slice(0, characterStart(command, COMMAND_CHARS))) || undefined,
    reads: turn.reads?.map(clean),
    changes: turn.changes?.map(clean),
  }
}

/** Redacts turn by turn, so that each keeps its place whatever is taken out. */
export function redactTurns(given: TurnText, redact: Redact): TurnText {
  const texts: string[] = []
  const turns: TurnStart[] = []
  let at = 0
  let changed = false
  for (const { turn, text } of textsOfTurns(given)) {
    const redacted = redact(text)
    changed ||= redacted !== text
    if (!redacted) continue
    const isCall = turn.tool || turn.command || turn.reads || turn.changes
    turns.push({ ...(isCall ? redactCall(turn, text, redacted, redact) : turn), at })
    texts.push(redacted)
    at += redacted.length
  }
  return { text: changed ? texts.join('') : given.text, turns }
}
