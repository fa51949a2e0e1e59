import type { Token } from 'markdown-it'
import type { Line } from '../types.ts'
import { unmark } from './blocks.ts'
import { parseBlocks } from './markdown.ts'
import { rowsOf } from './rows.ts'
import { type Run, runsOf } from './spans.ts'

/** A line before its references are linked. */
export interface ParsedLine extends Omit<Line, 'spans'> {
  runs: Run[]
}

/** One line that starts with a word, bold or not. It can be no other block, so it needs no block parser. */
const ONE_PARAGRAPH = /^(?:\*\*)?[a-z].*\S$/i

const inBold = (runs: Run[]): Run[] => runs.map((run) => ({ ...run, bold: true }))

/** A list item's number as written, or `-` for any bullet. */
const markerOf = ({ info, markup }: Token): string => (info ? info + markup : '-')

/** An item's Markdown, line by line. */
export function linesOf(markdown: string): ParsedLine[] {
  if (ONE_PARAGRAPH.test(markdown)) return [{ depth: 0, runs: runsOf(markdown) }]
  const tokens = parseBlocks(markdown, {})
  const source = markdown.split('\n')
  const lines: ParsedLine[] = []
  let depth = 0
  let marker: string | undefined
  let inTable = false

  const add = (runs: Run[], pre?: true): void => {
    lines.push({ depth, ...(marker && { marker }), ...(pre && { pre }), runs })
    marker = undefined
  }

  for (const [at, token] of tokens.entries()) {
    if (token.tag === 'li') {
      depth += token.nesting
      marker = token.nesting > 0 ? markerOf(token) : undefined
    } else if (token.tag === 'table') {
      inTable = token.nesting > 0
      if (!token.map) continue
      const [head = '', rule = '', ...rows] = source.slice(...token.map)
      const [headings] = rowsOf(['', rule, head].join('\n'))
      add(inBold(runsOf(headings?.text ?? '')))
      for (const { number, text } of rowsOf([head, rule, ...rows].join('\n'))) {
        add(runsOf(number ? `${number} ${text}` : text))
      }
    } else if (token.tag === 'code') {
      for (const text of token.content.trimEnd().split('\n')) add([{ text, code: true }], true)
    } else if (token.type === 'inline' && !inTable) {
      let { content } = token
      if (marker && /^[[☐☑☒]/.test(content)) {
        const { checked, text } = unmark(content, marker)
        if (checked !== null) [marker, content] = [checked ? '[x]' : '[ ]', text]
      }
      const runs = runsOf(content)
      add(tokens[at - 1]?.type === 'heading_open' ? inBold(runs) : runs)
    }
  }
  // Text that is all syntax, such as a lone link definition, is still someone's item.
  return lines.length > 0 ? lines : [{ depth: 0, runs: [{ text: markdown }] }]
}
