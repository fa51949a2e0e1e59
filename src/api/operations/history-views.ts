import type { ListedSession, LogWindow, SessionSummary } from '../../history/types.ts'
import { ago, size } from '../../text/phrases.ts'
import { inert, oneLine, type Style } from '../../text/terminal.ts'

export interface View {
  style: Style
  now: number
}

export type Answer<Body> = Body & { engine: string | null }

export const unreadable = (cause: string): string => `History could not be read: ${oneLine(cause)}`

export function heading(session: SessionSummary, details: string[], { style, now }: View): string {
  const facts = [ago(session.created_at, now), session.source, session.project, ...details].filter(Boolean)
  const live = session.live ? ` ${style.paint('green', '[live]')}` : ''
  return `${style.paint('bold', oneLine(session.session_name))}${live}  ${style.paint('dim', oneLine(facts.join(' · ')))}`
}

export function sessionsText(
  answer: Answer<{ sessions: ListedSession[]; next_offset: number | null }>,
  view: View,
): string {
  if (answer.engine) return unreadable(answer.engine)
  const lines = answer.sessions.map(
    (session) => `${heading(session, [size(session.total_bytes)], view)}\n  ${oneLine(session.session_id)}`,
  )
  if (answer.next_offset !== null) lines.push(`More from offset ${answer.next_offset}.`)
  return lines.join('\n') || 'No sessions. `ondeck session upload` adds those of this project.'
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: colours are the one escape code that is safe to print
const COLOURS = /(\x1b\[[\d;:]*m)/

export function logText(log: Answer<LogWindow>, { style }: View): string {
  if (log.engine) return unreadable(log.engine)
  const parts = log.text.split(COLOURS).map((part, index) => (index % 2 ? part : inert(part)))
  const text = parts.join('').replace(/\n$/, '') + (parts.length > 1 ? '\x1b[0m' : '')
  if (!log.truncated && !log.live) return text
  const place = `[bytes ${log.offset} to ${log.offset + log.bytes} of ${log.total_bytes}${log.live ? ', live' : ''}]`
  return `${text}\n${style.paint('dim', place)}`
}
