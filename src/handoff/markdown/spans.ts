import type { Span } from '../types.ts'
import { decodeEntities, parseInline } from './markdown.ts'

/** A span before it is made compact. */
export type Run = Exclude<Span, string> & {
  /** The target of a link to a file, as written. */
  file?: string
}
type Target = Pick<Run, 'href' | 'file'>
type TextStyle = 'bold' | 'italic' | 'strike' | 'code'

const STYLE_OF_TAG = new Map<string, TextStyle>([
  ['strong', 'bold'],
  ['b', 'bold'],
  ['em', 'italic'],
  ['i', 'italic'],
  ['s', 'strike'],
  ['del', 'strike'],
  ['strike', 'strike'],
  ['code', 'code'],
  ['kbd', 'code'],
])

const ATTRIBUTE = /\s(href|alt)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))/i

function attributeOf(tag: string): string {
  const [, , double, single, bare] = ATTRIBUTE.exec(tag) ?? []
  return decodeEntities(double ?? single ?? bare ?? '')
}

/** It has no control character. */
const WEB_ADDRESS = /^https?:\/\/[!-~\xa0-\uffff]+$/i

/** What a link adds to its text. An anchor, or an address of another scheme, adds nothing. */
function targetOf(written: string): Target {
  if (WEB_ADDRESS.test(written) && !/\s/.test(written)) return { href: written }
  return /^(?:$|[#?]|\/\/|[^/]*:)/.test(written) ? {} : { file: written }
}

/** Most headings and many items have none, and need no parser. */
const MARKUP = /[\n&*<[\\_`~]| {2}/

/** One line of Markdown as runs of text. HTML other than links and simple emphasis stays as it was typed. */
export function runsOf(markdown: string): Run[] {
  if (!MARKUP.test(markdown)) return markdown ? [{ text: markdown }] : []
  const tokens = parseInline(markdown)
  // `Map<S>` and `<b>` with no end tag are text.
  const tags = tokens.filter(({ type }) => type === 'html_inline')
  const closed = new Set(tags.map(({ content }) => content.toLowerCase()))
  const runs: Run[] = []
  const open = { bold: 0, italic: 0, strike: 0, code: 0 }
  let target: Target = {}
  let changed = true

  const add = (text: string): void => {
    if (!text) return
    const last = runs.at(-1)
    if (last && !changed) last.text += text
    else {
      const run: Run = { text, ...target }
      for (const style of ['bold', 'italic', 'strike', 'code'] as const) if (open[style] > 0) run[style] = true
      runs.push(run)
    }
    changed = false
  }
  const nest = (style: TextStyle, by: number): void => {
    open[style] = Math.max(0, open[style] + by)
    changed = true
  }
  const setLink = (written: string): void => {
    target = targetOf(written)
    changed = true
  }
  const addHtml = (tag: string): void => {
    const [, end, name = ''] = /^<(\/?)(\w+)/.exec(tag.toLowerCase()) ?? []
    const style = STYLE_OF_TAG.get(name)
    if (style && closed.has(`</${name}>`)) nest(style, end ? -1 : 1)
    else if (name === 'a' && closed.has('</a>')) setLink(attributeOf(tag))
    else if (name === 'img' && ATTRIBUTE.test(tag)) add(attributeOf(tag))
    else if (name === 'br' || (/^(?:[uo]l|li)$/.test(name) && closed.has('</li>'))) add(' ')
    else if (name === 'input' && tag.includes('checkbox')) add(tag.includes('checked') ? '☑' : '☐')
    else if (!tag.startsWith('<!--')) add(tag)
  }

  for (const token of tokens) {
    const style = STYLE_OF_TAG.get(token.tag)
    if (token.type === 'code_inline') {
      nest('code', 1)
      add(token.content)
      nest('code', -1)
    } else if (style) nest(style, token.nesting)
    else if (token.tag === 'a') setLink(String(token.attrGet('href') ?? ''))
    else if (token.tag === 'br') add(' ')
    else if (token.type === 'html_inline') addHtml(token.content)
    else add(token.content)
  }
  for (const run of runs) if (!run.code) run.text = run.text.replace(/[ \n]{2,}|\n/g, ' ')
  return runs
}

export const textOf = (runs: Run[]): string => runs.map((run) => run.text).join('')

export const compact = (run: Run): Span => (Object.keys(run).length === 1 ? run.text : run)
