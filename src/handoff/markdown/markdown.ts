import createParser, { type Env, type MarkdownIt, type Token } from 'markdown-it'
import { enforce, MAX_DEPTH, type Spend } from '../limits.ts'

let parser: MarkdownIt | undefined

function markdownIt(): MarkdownIt {
  if (!parser) {
    // markdown-it drops whatever is nested past maxNesting, so that stays beyond the depth that is refused here.
    // An HTML block would swallow the lines after it; without that rule, a tag is only ever part of a line.
    parser = createParser({ html: true, maxNesting: 2 * MAX_DEPTH + 8 }).disable('html_block')
    // A link that may not be followed is still read as one, so that its text shows without the syntax.
    parser.validateLink = () => true
  }
  return parser
}

/** Block tokens only. Link definitions are collected in `env`. */
export function parseBlocks(markdown: string, env: Env): Token[] {
  const tokens: Token[] = []
  markdownIt().block.parse(markdown, markdownIt(), env, tokens)
  let depth = 0
  for (const token of tokens) {
    if (token.tag !== 'li' && token.tag !== 'blockquote') continue
    depth += token.nesting
    enforce('depth', depth)
  }
  return tokens
}

export const parseInline = (markdown: string): Token[] => markdownIt().parseInline(markdown, {})[0]?.children ?? []

export const decodeEntities = (text: string): string => markdownIt().utils.unescapeAll(text)

const REFERENCE_LINK = /`[^`]*`|\\.|\[([^[\]]{1,999})\](?:\[([^[\]]{0,999})\]|(?![(:]))/g

/** Rewrites `[text][label]` as `[text](target)`, so that the text means the same away from its file. */
export function inlineLinks(markdown: string, env: Env, spend: Spend): string {
  const definitions = env.references
  if (!definitions) return markdown
  return markdown.replace(REFERENCE_LINK, (written: string, text?: string, label?: string) => {
    const href = text && definitions[markdownIt().utils.normalizeReference(label || text)]?.href
    if (!href) return written
    spend('expanded', href.length)
    return `[${text}](${href.replace(/[()]/g, '\\$&')})`
  })
}
