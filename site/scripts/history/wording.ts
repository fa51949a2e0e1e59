const AGENTS = new Map([
  ['claude', 'Claude Code'],
  ['codex', 'Codex'],
  ['gemini', 'Gemini CLI'],
  ['asciicast', 'Recording'],
  ['text', 'Terminal'],
])

export const agentName = (source: string): string => AGENTS.get(source) ?? source

/** In the reader's time zone, and with the year unless it is this one. */
export function dateText(at: string): string {
  const date = new Date(at)
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric'
  return date.toLocaleString(undefined, { year, month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' })
}

export const factsText = (facts: (string | false | null)[]): string => facts.filter(Boolean).join(' · ')
