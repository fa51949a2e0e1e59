import { GROUP_MARK, isNumbered, kindOf, saysOnlyFinished } from './sections/headings.ts'
import type { ParsedItem } from './types.ts'

type Written = Pick<ParsedItem, 'group' | 'number' | 'checked' | 'prose' | 'text'>

const LIST = 'Next steps'
const STARTS_BLOCK = /^(?:```|~~~|[-*+] |#{1,6} |>|\|)/

function headingOf(group: string, items: Written[]): string {
  const kind = kindOf(group)
  const readsAsItem = isNumbered(group) || (kind !== 'next' && items.every(({ prose }) => prose))
  const mark = readsAsItem || kind === 'past' || saysOnlyFinished(group) ? ` ${GROUP_MARK}` : ''
  return `### ${group.replace(/[\\`*[\]<~]|&(?=#?\w+;)|(?<![a-z\d])_|#$/gi, '\\$&')}${mark}`
}

function bulletOf({ number, checked, text }: Written): string {
  const marks = [checked === null ? '' : checked ? '[x]' : '[ ]', number ?? ''].filter(Boolean).join(' ')
  const body = marks ? `${marks}${STARTS_BLOCK.test(text) ? '\n' : ' '}${text}` : text
  return `- ${body.replace(/\n(?=.)/g, '\n  ')}`
}

/**
 * Writes items as a hand-off that reads back with the same keys and references.
 *
 * @example
 * writeHandoff([{ group: 'Web', number: '1.', checked: false, prose: false, text: 'Merge #12' }])
 * // '## Next steps\n\n### Web\n\n- [ ] 1. Merge #12\n'
 */
export function writeHandoff(items: Written[]): string {
  const groups: { name: string; members: Written[] }[] = []
  for (const item of items) {
    const name = item.group || LIST
    if (groups.at(-1)?.name !== name) groups.push({ name, members: [] })
    groups.at(-1)?.members.push(item)
  }

  let markdown = `## ${LIST}\n`
  for (const [at, { name, members }] of groups.entries()) {
    if (at > 0 || name !== LIST) markdown += `\n${headingOf(name, members)}\n`
    for (const [place, item] of members.entries()) {
      const tight = !item.prose && members[place - 1]?.prose === false
      markdown += `${tight ? '' : '\n'}${item.prose ? item.text : bulletOf(item)}\n`
    }
  }
  return markdown
}
