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

/**
 * A turn, or a part of one, with its text as it stands in the log. Text on its way into the store is a list of these.
 * Joined into one string, all of it would take two bytes a character as soon as one character did.
 */
export interface LogTurn extends TurnHead {
  text: string
}

/** How passages and exports give a turn of a joined text: it runs from `at`, a UTF-16 index, up to the next one. */
export interface TurnStart extends TurnHead {
  at: number
}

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

/** Terminal output, or any other text that has no speakers. */
export const plainText = (text: string): LogTurn[] => (text ? [{ role: null, text }] : [])

export const joinedText = (turns: LogTurn[]): string => turns.map(({ text }) => text).join('')

export const lengthOf = (turns: { text: string }[]): number => turns.reduce((sum, { text }) => sum + text.length, 0)

/** Where each turn starts in their joined text. */
export function startsOf(turns: LogTurn[]): TurnStart[] {
  let end = 0
  return turns.map(({ text, ...head }) => {
    const at = end
    end += text.length
    return { at, ...head }
  })
}

/** Cuts a joined text into its turns again. Those that start behind its end are left out. */
export function cutIntoTurns(text: string, starts: TurnStart[]): LogTurn[] {
  return starts
    .filter(({ at }) => at < text.length)
    .map(({ at, ...head }, index) => ({ ...head, text: text.slice(at, starts[index + 1]?.at) }))
}

/** What lies between two places in the turns' joined text. */
export function sliceTurns(turns: LogTurn[], from: number, to = Number.POSITIVE_INFINITY): LogTurn[] {
  const slice: LogTurn[] = []
  let end = 0
  for (const turn of turns) {
    const start = end
    if (start >= to || from >= to) break
    end += turn.text.length
    if (end <= from) continue
    if (start < from) slice.push({ ...turn, continued: true, text: turn.text.slice(from - start, to - start) })
    else slice.push(end > to ? { ...turn, text: turn.text.slice(0, to - start) } : turn)
  }
  return slice
}

/** Makes one turn again of each that was cut in two, and of terminal output that follows terminal output. */
export function joinTurns(parts: LogTurn[]): LogTurn[] {
  const turns: LogTurn[] = []
  for (const part of parts) {
    const previous = turns.at(-1)
    const goesOn = previous?.role === part.role && (part.continued || part.role === null)
    if (goesOn) turns[turns.length - 1] = { ...previous, text: previous.text + part.text }
    else turns.push(part)
  }
  return turns
}

/** A command or path is a copy of part of its turn's text, and must not keep a secret that the text has lost. */
function redactCall(call: LogTurn, redactedText: string, redact: Redact): LogTurn {
  const clean = (detail: string): string => (redactedText.includes(detail) ? detail : redact(detail))
  const command = clean(call.command ?? '')
  const isSafe = call.text === redactedText || redactedText.includes(command)
  return {
    ...call,
    text: redactedText,
    tool: call.tool && clean(call.tool),
    command: (isSafe && command.slice(0, characterStart(command, COMMAND_CHARS))) || undefined,
    reads: call.reads?.map(clean),
    changes: call.changes?.map(clean),
  }
}

function redactTurn(turn: LogTurn, redact: Redact): LogTurn {
  const text = redact(turn.text)
  if (turn.tool || turn.command || turn.reads || turn.changes) return redactCall(turn, text, redact)
  return text === turn.text ? turn : { ...turn, text }
}

/** Redacts turn by turn, so that no secret's end is looked for in the next one. */
export const redactTurns = (turns: LogTurn[], redact: Redact): LogTurn[] =>
  turns.map((turn) => redactTurn(turn, redact)).filter(({ text }) => text)
