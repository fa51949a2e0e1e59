import createParser, { type Token } from 'markdown-it'
import { type Child, element, link } from '../dom.ts'
import type { LogText } from './log-text.ts'

/** Without `text_join`, an escape is a token of its own, and every other piece of text stands in the source as it is. */
const parser = createParser({ html: false }).disable('text_join')

/** How much syntax, such as a link's address, may stand between two pieces of text. */
const SYNTAX_CHARS = 2000
const FOLLOWABLE = /^(?:https?:\/\/|mailto:)/i

type Tag = keyof HTMLElementTagNameMap

/** A path or any other address is shown as text. No image is fetched: it would tell its host who reads the log. */
function linkTo(address: string): HTMLElement {
  const made = FOLLOWABLE.test(address) ? link(address, '', []) : element('span', '')
  if (made instanceof HTMLAnchorElement) made.rel = 'noreferrer'
  else made.title = address
  return made
}

function opened(token: Token): HTMLElement {
  if (token.type === 'link_open') return linkTo(String(token.attrGet('href')))
  // The page has one outline, whatever levels an answer uses.
  if (token.type === 'heading_open') return element('h2', token.tag)
  // The paragraphs of a tight list.
  if (token.hidden) return element('div', '')
  const made = element(token.tag as Tag, '')
  if (made instanceof HTMLOListElement) made.start = Number(token.attrGet('start') ?? 1)
  // A wide table scrolls, which a keyboard must be able to do too.
  if (token.tag === 'table') made.tabIndex = 0
  return made
}

/** An answer as Markdown. It is built from the parser's tokens, so that no text is ever read as HTML. */
export function markdownElement(logText: LogText): HTMLElement {
  const { text } = logText
  const lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)]
  const root = element('div', 'prose')
  const parents: HTMLElement[] = [root]
  let cursor = 0

  function add(children: Child[]): void {
    for (const child of children) parents.at(-1)?.append(child)
  }

  /** Tokens do not say where they stand, so a piece is looked for in the source, to give it its marks. */
  function traced(piece: string): Child[] {
    const distance = text.slice(cursor, cursor + SYNTAX_CHARS + piece.length).indexOf(piece)
    if (distance < 0) return [piece]
    cursor += distance + piece.length
    return logText.nodes(cursor - piece.length, cursor)
  }

  function anchored(made: HTMLElement): HTMLElement {
    made.dataset.at = String(logText.byteAt(cursor))
    return made
  }

  function codeBlock({ type, content, map }: Token): HTMLElement {
    const first = (map?.[0] ?? 0) + Number(type === 'fence')
    const lines = content
      .replace(/\n$/, '')
      .split('\n')
      .map((line, index) => {
        cursor = lineStarts[first + index] ?? text.length
        return anchored(element('span', 'line', [...traced(line), '\n']))
      })
    return element('pre', '', lines)
  }

  function leafOf(token: Token): Child[] {
    if (token.type === 'fence' || token.type === 'code_block') return [codeBlock(token)]
    if (token.type === 'code_inline') return [element('code', '', traced(token.content))]
    if (token.tag === 'br' || token.tag === 'hr') return [element(token.tag, '')]
    if (token.type === 'text_special') return [token.content]
    if (token.type !== 'image') return traced(token.content)
    const image = linkTo(String(token.attrGet('src')))
    image.append('[image] ', ...traced(token.content))
    return [image]
  }

  function visit(token: Token): void {
    if (token.nesting === 1 && token.map) cursor = lineStarts[token.map[0]] ?? cursor
    if (token.nesting === 1) {
      const made = opened(token)
      add([['paragraph_open', 'heading_open', 'tr_open'].includes(token.type) ? anchored(made) : made])
      parents.push(made)
    } else if (token.nesting === -1) parents.pop()
    else if (token.type === 'inline') token.children?.forEach(visit)
    else add(leafOf(token))
  }

  parser.parse(text, {}).forEach(visit)
  return root
}
