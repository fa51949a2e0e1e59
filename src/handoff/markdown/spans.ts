import type { Span } from '../types.ts'
import { decodeEntities, parseInline } from './markdown.ts'

/** A span before it is made compact. */
export type Run = Exclude<Span, string> & {
  /** The target of a link to a file, as written. */
  file?: string
}
type Target = Pick<Run, 'href' | 'file'>
type Look = 'bold' | 'italic' | 'strike' | 'code'

const LOOKS = new Map<string, Look>([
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
      for (const look of ['bold', 'italic', 'strike', 'code'] as const) if (open[look] > 0) run[look] = true
      runs.push(run)
    }
    changed = false
  }
  const turn = (look: Look, by: number): void => {
    open[look] = Math.max(0, open[look] + by)
    changed = true
  }
  const link = (written: string): void => {
    target = targetOf(written)
    changed = true
  }
  const html = (tag: string): void => {
    const [, end, name = ''] = /^<(\/?)(\w+)/.exec(tag.toLowerCase()) ?? []
    const look = LOOKS.get(name)
    if (look && closed.has(`</${name}>`)) turn(look, end ? -1 : 1)
    else if (name === 'a' && closed.has('</a>')) link(attributeOf(tag))
    else if (name === 'img' && ATTRIBUTE.test(tag)) add(attributeOf(tag))
    else if (name === 'br' || (/^(?:[uo]l|li)$/.test(name) && closed.has('</li>'))) add(' ')
    else if (name === 'input' && tag.includes('checkbox')) add(tag.includes('checked') ? '☑' : '☐')
    else if (!tag.startsWith('<!--')) add(tag)
  }

  for (const token of tokens) {
    const look = LOOKS.get(token.tag)
    if (token.type === 'code_inline') {
      turn('code', 1)
      add(token.content)
      turn('code', -1)
    } else if (look) turn(look, token.nesting)
    else if (token.tag === 'a') link(String(token.attrGet('href') ?? ''))
    else if (token.tag === 'br') add(' ')
    else if (token.type === 'html_inline') html(token.content)
    else add(token.content)
  }
  for (const run of runs) if (!run.code) run.text = run.text.replace(/[ \n]{2,}|\n/g, ' ')
  return runs
}

export const textOf = (runs: Run[]): string => runs.map((run) => run.text).join('')

export const compact = (run: Run): Span => (Object.keys(run).length === 1 ? run.text : run)
