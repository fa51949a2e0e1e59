import { inert, oneLine, type Style } from '../text/terminal.ts'
import type { Rest } from './types.ts'

/** All of a hand-off that is not on its list, as it was written. */
export function restText({ handoff, parts }: Rest, style: Style): string {
  if (!handoff) return 'There is no hand-off yet.'
  if (parts.length === 0) return 'All of the hand-off is on the list.'
  const severalFiles = new Set(parts.map(({ source }) => source)).size > 1
  const texts = parts.map(({ source, path, heading, markdown, may_hold_work }) => {
    const place = [...(severalFiles || !heading ? [source] : []), ...path, heading].filter(Boolean).join(' › ')
    const title = style.paint('bold', `## ${oneLine(place)}`)
    const hint = may_hold_work ? style.paint('yellow', ' (may hold work)') : ''
    return `${title}${hint}\n${inert(markdown)}`.trimEnd()
  })
  return [style.paint('bold', 'The rest of the hand-off'), ...texts].join('\n\n')
}
