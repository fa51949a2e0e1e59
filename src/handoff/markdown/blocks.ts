import type { Env, Token } from 'markdown-it'
import { parseBlocks } from './markdown.ts'

/** The part of an item that the file itself spells out. */
export interface Marked {
  number: string | null
  checked: boolean | null
  text: string
}

/** A top-level piece of a file, with its own Markdown. A quote counts as what is inside it. */
export type Block =
  | { type: 'heading'; raw: string; level: number }
  | { type: 'item' | 'paragraph' | 'code' | 'table' | 'rule'; raw: string; quoted?: boolean }

const TYPES: Record<string, Exclude<Block['type'], 'heading'>> = {
  list_item_open: 'item',
  paragraph_open: 'paragraph',
  fence: 'code',
  code_block: 'code',
  table_open: 'table',
  hr: 'rule',
}

const BULLET = /^ *(?:[-*+]|(\d{1,9}[.)]))(?: +|$)/
/** `[ ]`, `[x]` and their like, or a box as one character. */
const BOX = /^(?:\[([ xX✓✔~/-]?)\](?: +|$|(?=\n))|([☐☑☒])\ufe0f? *)/
/** `2.` or `2)`, which may be bold, or may open a bold text. */
const NUMBER = /^(\*\*)?(\d{1,9}[.)])(?:(\*\*)? +|$|(?=\n))/

export const indentOf = (line: string): number => line.search(/[^ ]|$/)

const dedent = (lines: string[], by: number): string[] => lines.map((line) => line.slice(Math.min(by, indentOf(line))))

const leastIndent = (lines: string[]): number =>
  lines.reduce((least, line) => (line.trim() ? Math.min(least, indentOf(line)) : least), Number.POSITIVE_INFINITY)

function takeBox(marked: Marked): void {
  const box = BOX.exec(marked.text)?.[0]
  if (box === undefined) return
  marked.checked = /[x✓✔☑☒]/i.test(box)
  marked.text = marked.text.slice(box.length)
}

/** It ends in a colon, bold or not, and so leads into what follows. */
export const endsInColon = (markdown: string): boolean => /[:：][*_]*$/.test(markdown)

/** Takes one check box and one number, in either order, off the start of a text. */
export function unmark(written: string, given: string | null = null): Marked {
  const marked: Marked = { number: given, checked: null, text: written }
  takeBox(marked)
  const number = given === null && NUMBER.exec(marked.text)
  if (number) {
    const leavesBoldOpen = number[1] && !number[3]
    marked.number = number[2] ?? null
    marked.text = (leavesBoldOpen ? '**' : '') + marked.text.slice(number[0].length)
  }
  if (marked.checked === null) takeBox(marked)
  marked.text = marked.text.trim()
  return marked
}

/** A list item without its bullet, number and check box, and with its other lines moved to the margin. */
export function readBullet(raw: string): Marked {
  const bullet = BULLET.exec(raw.split('\n', 1)[0] ?? '')
  const width = bullet?.[0].length ?? 0
  let text = raw.slice(width)
  if (text.includes('\n')) {
    const [first = '', ...rest] = text.split('\n')
    text = [first, ...dedent(rest, Math.max(width, leastIndent(rest)))].join('\n')
  }
  return unmark(text.trim(), bullet?.[1] ?? null)
}

/** Whether what Markdown reads as an underlined heading is a sentence above a rule, `---`. */
const isSentence = (heading: Token, content: string): boolean =>
  heading.markup === '-' && /[.!。]$|\n|.{80}/.test(content)

/** The line at which a list starts that Markdown reads as code or text: one indented too far, or counted from 2. */
function hiddenList({ type }: Token, lines: string[]): number {
  if (type === 'code_block') return BULLET.test(lines[0] ?? '') ? 0 : -1
  if (type !== 'paragraph_open') return -1
  return lines.findIndex(
    (line, at) => BULLET.test(line) && (indentOf(line) >= 4 || /[:：*]$/.test(lines[at - 1] ?? '')),
  )
}

export function blocksOf(markdown: string, env: Env): Block[] {
  const lines = markdown.split('\n')
  const tokens = parseBlocks(markdown, env)
  const blocks: Block[] = []
  /** How many quotes, and how many other blocks, are open at the token in hand. */
  let quotes = 0
  let inside = 0
  let itemIndent = 0

  for (const [at, token] of tokens.entries()) {
    if (token.tag === 'ul' || token.tag === 'ol') continue
    if (inside === 0 && token.tag === 'blockquote') {
      quotes += token.nesting
      continue
    }
    const top = inside === 0
    inside += token.nesting
    if (!top || !token.map) continue

    const quote = quotes > 0 && new RegExp(`^(?: *> ?){1,${quotes}}`)
    const own = lines.slice(...token.map).map((line) => (quote ? line.replace(quote, '') : line).trimEnd())
    const raw = own.join('\n').trimEnd()
    const type = TYPES[token.type]
    const previous = blocks.at(-1)
    // A list that was mended is parsed once more, and then taken as it is.
    const hidden = env.mended ? -1 : hiddenList(token, own)
    if (token.type === 'heading_open') {
      const content = tokens[at + 1]?.content ?? ''
      if (isSentence(token, content)) blocks.push({ type: 'paragraph', raw: content })
      else blocks.push({ type: 'heading', raw: content, level: Number(token.tag[1]) })
    } else if (hidden >= 0) {
      const list = dedent(own.slice(hidden), indentOf(own[hidden] ?? ''))
      const mended = [...own.slice(0, hidden), '', ...list].join('\n')
      for (const block of blocksOf(mended, { ...env, mended: true })) blocks.push(block)
    } else if (token.type === 'code_block') blocks.push({ type: 'code', raw: `\`\`\`\`\n${token.content}\`\`\`\`` })
    else if (type && previous?.type === 'item' && indentOf(raw) >= itemIndent + 2) {
      // Two spaces under "1." are too few for Markdown, but are meant to nest.
      previous.raw += `\n${type === 'item' ? '' : '\n'}${raw}`
    } else if (type) {
      if (type === 'item') itemIndent = indentOf(raw)
      blocks.push({ type, raw: dedent(own, indentOf(raw)).join('\n').trimEnd(), quoted: quotes > 0 })
    }
  }
  return blocks
}
