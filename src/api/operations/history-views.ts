import type { Role } from '../../history/turn-text.ts'
import type { ListedSession, LogWindow, SessionSummary, Turn, TurnsWindow } from '../../history/types.ts'
import { ago, count, shortened, size } from '../../text/phrases.ts'
import { inert, type Look, oneLine, type Style } from '../../text/terminal.ts'
import { type Piece, wrap } from '../../text/wrap.ts'

export interface View {
  style: Style
  now: number
}

/** `engine` is the reason why history could not be reached, or null. */
export type Answer<Body> = Body & { engine: string | null }

export const unreadable = (cause: string): string => `History could not be read: ${oneLine(cause)}`

/** A first prompt makes a long title, which would push a session's facts off the line. */
const TITLE_CHARS = 60

export function heading(session: SessionSummary, details: string[], { style, now }: View): string {
  const facts = [ago(session.created_at, now), session.source, session.project, ...details].filter(Boolean)
  const title = oneLine(shortened(session.session_name, TITLE_CHARS))
  const pieces: Piece[] = [
    { text: title, looks: ['bold'] },
    { text: session.live ? ' [live]' : '', looks: ['green'] },
    { text: `  ${oneLine(facts.join(' · '))}`, looks: ['dim'] },
  ]
  return wrap('', pieces, style)
}

const ANSWER_CHARS = 100

function sessionDetails({ branch, total_bytes, subagents }: ListedSession): string[] {
  return [branch ?? '', size(total_bytes), subagents ? count(subagents, 'attached log') : '']
}

export function sessionsText(
  answer: Answer<{ sessions: ListedSession[]; next_offset: number | null }>,
  view: View,
): string {
  if (answer.engine) return unreadable(answer.engine)
  const lines = answer.sessions.map((session) => {
    const ending = view.style.paint('dim', oneLine(shortened(session.last_answer ?? '', ANSWER_CHARS)))
    const id = oneLine(session.short_id)
    return `${heading(session, sessionDetails(session), view)}\n  ${session.last_answer ? `${id}  ${ending}` : id}`
  })
  if (answer.next_offset !== null) lines.push(`More from offset ${answer.next_offset}.`)
  return lines.join('\n') || 'No sessions. `ondeck session upload` adds those of this project.'
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: colours are the one escape code that is safe to print
const COLOURS = /(\x1b\[[\d;:]*m)/

/** The text with no escape codes but colours, which are reset at its end. */
function withColours(text: string): string {
  const parts = text.split(COLOURS).map((part, index) => (index % 2 ? part : inert(part)))
  return parts.join('').replace(/\n$/, '') + (parts.length > 1 ? '\x1b[0m' : '')
}

export function logText(log: Answer<LogWindow>, { style }: View): string {
  if (log.engine) return unreadable(log.engine)
  const text = withColours(log.text)
  if (!log.truncated && !log.live) return text
  const end = log.offset + log.bytes
  const next = end < log.total_bytes ? `; read on from offset ${end}` : ''
  const place = `[bytes ${log.offset} to ${end} of ${log.total_bytes}${log.live ? ', live' : ''}${next}]`
  return `${text}\n${style.paint('dim', place)}`
}

const LABELS: Record<Role, [label: string, look: Look]> = {
  user: ['You', 'cyan'],
  assistant: ['Agent', 'green'],
  thinking: ['Thinking', 'dim'],
  summary: ['Summary', 'dim'],
  tool_call: ['Tool', 'yellow'],
  tool_result: ['Result', 'dim'],
}

/** Some agents give a file's content before its path, which is then folded away. */
function unnamedFileOf({ changes, reads, text }: Turn): string | undefined {
  const [path, ...others] = changes ?? reads ?? []
  const name = path?.split(/[\\/]/).at(-1)
  return name && !others.length && !text.includes(name) ? name : undefined
}

function turnText(turn: Turn, style: Style): string {
  const text = withColours(turn.text)
  if (!turn.role) return text
  const [label, look] = turn.failed ? (['Failed', 'red'] as const) : LABELS[turn.role]
  const title = oneLine(
    [label, turn.tool, unnamedFileOf(turn), turn.continued && '(continued)'].filter(Boolean).join(' '),
  )
  const lines = text ? text.split('\n') : []
  if (turn.folded_bytes) {
    lines.push(style.paint('dim', `… ${size(turn.folded_bytes)} more; this turn is at offset ${turn.offset}`))
  }
  // Indented, so that no text can pass for a label.
  return [style.paint(look, lines.length ? `${title}:` : title), ...lines.map((line) => line && `  ${line}`)].join('\n')
}

/** @param asker Decides how the ways to read on are spelled. */
export function turnsText(
  window: Answer<Omit<TurnsWindow, 'session'> & { session: ListedSession | null }>,
  view: View,
  asker: 'command' | 'tool',
): string {
  const { session, turns, from, to } = window
  if (window.engine || !session) return unreadable(window.engine ?? '')
  const id = oneLine(session.short_id)
  function asking(fields: Record<string, number>): string {
    const given = Object.entries(fields)
    if (asker === 'tool') return given.map(([field, value]) => `${field}=${value}`).join(' ')
    const flags = given.map(([field, value]) => `--${field.replace('_', '-')} ${value}`)
    return `ondeck session show ${id} ${flags.join(' ')}`
  }
  const listing = asker === 'tool' ? `session_history_list parent=${id}` : `ondeck session history --parent ${id}`
  const notes = [
    from > 0 && `Earlier: ${asking({ before: from })}`,
    to < session.total_bytes && `Read on (${size(session.total_bytes - to)} left): ${asking({ offset: to })}`,
    turns.some((turn) => turn.folded_bytes) && `Unfolded: ${asking({ offset: from, fold_bytes: 0 })}`,
    session.subagents > 0 && `Subagents and large tool results: ${listing}`,
    session.parent && `Part of session ${oneLine(session.parent)}`,
    session.resume && `Resume: ${oneLine(session.resume)}`,
  ].filter(Boolean)
  const blocks = [heading(session, sessionDetails(session), view), ...turns.map((turn) => turnText(turn, view.style))]
  if (notes.length) blocks.push(view.style.paint('dim', notes.join('\n')))
  return blocks.join('\n\n')
}
