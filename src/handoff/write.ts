import { GROUP_MARK, NOTE_MARK } from './marks.ts'
import type { ParsedItem } from './types.ts'

type Written = Pick<ParsedItem, 'group' | 'number' | 'checked' | 'prose' | 'aside' | 'text'>

const LIST = 'Next steps'
const STARTS_BLOCK = /^(?:```|~~~|[-*+] |#{1,6} |>|\|)/

const headingOf = (group: string): string =>
  `### ${group.replace(/[\\`*[\]<~]|&(?=#?\w+;)|(?<![a-z\d])_|#$/gi, '\\$&')} ${GROUP_MARK}`

const textOf = ({ text, aside }: Written): string => (aside ? text.replace(/$/m, ` ${NOTE_MARK}`) : text)

function bulletOf(item: Written): string {
  const { number, checked } = item
  const text = textOf(item)
  const marks = [checked === null ? '' : checked ? '[x]' : '[ ]', number ?? ''].filter(Boolean).join(' ')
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
export function writeHandoff(items: Written[]): string {
  const groups: { name: string; members: Written[] }[] = []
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
