/** The agents' titles are repeated here, so that the page need not load their adapters. A test keeps the two equal. */
const SOURCE_NAMES = new Map([
  ['aider', 'Aider'],
  ['claude', 'Claude Code'],
  ['cline', 'Cline'],
  ['codex', 'Codex'],
  ['copilot', 'GitHub Copilot CLI'],
  ['cursor', 'Cursor'],
  ['gemini', 'Gemini CLI'],
  ['opencode', 'OpenCode'],
  ['pi', 'Pi'],
  ['asciicast', 'Recording'],
  ['text', 'Terminal'],
])

export const agentName = (source: string): string => SOURCE_NAMES.get(source) ?? source

/** In the reader's time zone, and with the year unless it is this one. */
export function dateText(at: string): string {
  const date = new Date(at)
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric'
  return date.toLocaleString(undefined, { year, month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' })
}

export const factsText = (facts: (string | false | null)[]): string => facts.filter(Boolean).join(' · ')
