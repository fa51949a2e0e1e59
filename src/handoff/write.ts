/** Writes items as Markdown, with the marks that make the reader find them as they were. */
import type { ParsedItem } from './types.ts'

/** After a heading, says that it names a group of the list, whatever its words suggest. */
export const GROUP_MARK = '<!-- group -->'

/** In an item, says that it is a note and not work. */
export const NOTE_MARK = '<!-- note -->'

type WrittenItem = Pick<ParsedItem, 'group' | 'number' | 'checked' | 'prose' | 'aside' | 'text'>

const LIST = 'Next steps'
const STARTS_BLOCK = /^(?:```|~~~|[-*+] |#{1,6} |>|\|)/

/** What Markdown would not read as plain text in a heading. */
const MARKUP = /[\\`*[\]<~]|&(?=#?\w+;)|(?<![a-z\d])_|#$/gi

const headingOf = (group: string): string => `### ${group.replace(MARKUP, '\\$&')} ${GROUP_MARK}`

const textOf = ({ text, aside }: WrittenItem): string => (aside ? text.replace(/$/m, ` ${NOTE_MARK}`) : text)

function bulletOf(item: WrittenItem): string {
  const { number, checked } = item
  const text = textOf(item)
  const box = checked ? '[x]' : '[ ]'
  const marks = [checked !== null && box, number].filter(Boolean).join(' ')
  const body = marks ? `${marks}${STARTS_BLOCK.test(text) ? '\n' : ' '}${text}` : text
  return `- ${body.replace(/\n(?=.)/g, '\n  ')}`
}

/**
 * Writes items as a hand-off that reads back with the same keys and references.
 *
 * @example
 * writeHandoff([{ group: 'Web', number: '1.', checked: false, prose: false, text: 'Merge #12' }])
 * // '## Next steps\n\n### Web <!-- group -->\n\n- [ ] 1. Merge #12\n'
 */
export function writeHandoff(items: WrittenItem[]): string {
  const groups: { name: string; members: WrittenItem[] }[] = []
  for (const item of items) {
    const name = item.group || LIST
    if (groups.at(-1)?.name !== name) groups.push({ name, members: [] })
    groups.at(-1)?.members.push(item)
  }

  const startsWithProse = groups[0]?.name === LIST && groups[0].members.some(({ prose }) => prose)
  let markdown = `## ${LIST}${startsWithProse ? ` ${GROUP_MARK}` : ''}\n`
  for (const [at, { name, members }] of groups.entries()) {
    if (at > 0 || name !== LIST) markdown += `\n${headingOf(name)}\n`
    for (const [place, item] of members.entries()) {
      const tight = !item.prose && members[place - 1]?.prose === false
      markdown += `${tight ? '' : '\n'}${item.prose ? textOf(item) : bulletOf(item)}\n`
    }
  }
  return markdown
}
