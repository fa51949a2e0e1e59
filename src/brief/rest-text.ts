import { clipped, shortened } from '../text/phrases.ts'
import { inert, oneLine, type Style } from '../text/terminal.ts'
import type { Rest } from './types.ts'

const HEADINGS_CHARACTERS = 2000

/** All of a hand-off that is not on its list, as it was written. Past `limit` characters, what is cut is named. */
export function restText({ handoff, parts }: Rest, style: Style, limit = Number.POSITIVE_INFINITY): string {
  if (!handoff) return 'There is no hand-off yet.'
  if (parts.length === 0) return 'All of the hand-off is on the list.'
  const severalFiles = new Set(parts.map(({ source }) => source)).size > 1
  let text = style.paint('bold', 'The rest of the hand-off')
  const cut: string[] = []
  for (const { source, path, heading, markdown, may_hold_work } of parts) {
    const place = [...(severalFiles || !heading ? [source] : []), ...path, heading].filter(Boolean).join(' › ')
    const title = style.paint('bold', `## ${oneLine(place)}`)
    const hint = may_hold_work ? style.paint('yellow', ' (may hold work)') : ''
    if (text.length <= limit) text += `\n\n${title}${hint}\n${inert(markdown)}`.trimEnd()
    if (text.length > limit) cut.push(JSON.stringify(oneLine(heading || source)))
  }
  if (cut.length === 0) return text
  const names = shortened(cut.join(', '), HEADINGS_CHARACTERS)
  return `${clipped(text, limit)}\n\nCut for length: ${names}. Ask for one by its heading, or run \`ondeck --full\`.`
}
