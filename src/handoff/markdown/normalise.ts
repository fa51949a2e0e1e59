import { OndeckError } from '../../errors.ts'
import { words } from '../lexicon/roles.ts'
import { enforce } from '../limits.ts'
import type { Source } from '../types.ts'
import { GROUP_MARK, NOTE_MARK } from '../write.ts'

/** Between two lines of `---` or `+++`, and either empty or starting with a key. */
const FRONT_MATTER = /^\n*(---|\+\+\+) *\n(?:(?=(?:#.*\n){0,5}["\w-]+ *[:=])[\s\S]*?\n)??(?:\1|\.\.\.) *(?:\n|$)/
/** A fenced code block, up to its closing fence or the end of the file. */
const FENCE =
  /^ *(?:[-*+] +)?(?:(`{3,})[^`\n]*$[\s\S]*?(?:^ *\1`* *$|(?![\s\S]))|~~~+[^~\n]*$[\s\S]*?(?:^ *~~~+ *$|(?![\s\S])))/
const CODE = `${FENCE.source}|\`[^\`\\n]*\``
const COMMENT = /<!--(?:(?!<!--)[\s\S])*?-->/.source

/** Changes what `pattern` matches, except inside code. */
function outsideCode(markdown: string, pattern: string, change: (found: string) => string): string {
  // Stepping over the code is slow, and most files have nothing to change.
  if (!new RegExp(pattern, 'im').test(markdown)) return markdown
  return markdown.replace(new RegExp(`${CODE}|(${pattern})`, 'gim'), (all: string, _fence, found?: string) =>
    found === undefined ? all : change(found),
  )
}

function expandTabs(line: string): string {
  if (!line.includes('\t')) return line
  let added = 0
  return line.replace(/\t/g, (_tab, at: number) => {
    const width = 4 - ((at + added) % 4)
    added += width - 1
    return ' '.repeat(width)
  })
}

const LIST_PART = new RegExp(`${CODE}|(?<tag><\\/?(?:ul|ol|li|p)(?:\\s[^<>]*)?>)|(?<heading>^#{1,6} )|\\n`, 'gim')
const STARTS_LIST = /(?<=^ *|>)<[uo]l\b[^<>]*>\s*<li\b/imy

/** Rewrites HTML lists as Markdown ones, which then follow the same rules as any other. */
function convertLists(markdown: string): string {
  if (!/<li\b/i.test(markdown)) return markdown
  /** For each open list, its last number, or null if it has bullets. */
  const open: (number | null)[] = []
  return markdown.replace(LIST_PART, (all: string, _fence, tag?: string, heading?: string, at = 0) => {
    if (open.length === 0) {
      STARTS_LIST.lastIndex = at
      if (!tag || !STARTS_LIST.test(markdown)) return all
    }
    // A list that was never closed must not take the rest of the file with it.
    if (heading) open.length = 0
    if (!tag) return heading ? `\n\n${all}` : all.replace(/^\n$/, ' ')
    if (/^<[uo]l/i.test(tag)) enforce('depth', open.push(/^<o/i.test(tag) ? 0 : null))
    if (/^<\/[uo]l/i.test(tag)) open.pop()
    if (!/^<li/i.test(tag)) return open.length === 0 ? '\n\n' : ''
    const last = open.at(-1) ?? null
    if (last !== null) open[open.length - 1] = last + 1
    return `\n${'    '.repeat(open.length - 1)}${last === null ? '-' : `${last + 1}.`} `
  })
}

/** Tags that are HTML's own, and so mark no section. */
const HTML_NAMES = words(`
  details summary div section table thead tbody pre code kbd script style span
  strong del strike sub sup center blockquote picture video svg`)

/** Gives each tag that marks a section, such as `<remaining_work>` and its end, a paragraph of its own. */
function isolateTags(markdown: string): string {
  const namesIn = (tags: RegExp): string[] => [...markdown.matchAll(tags)].map(([, name = '']) => name)
  const opened = new Set(namesIn(/^<([a-z][\w-]{2,60})>/gim))
  const closed = new Set(namesIn(/<\/([a-z][\w-]{2,60})> *$/gim))
  return outsideCode(markdown, '^<[\\w-]+>|</[\\w-]+>(?= *$)', (tag) => {
    const name = tag.replace(/[</>]/g, '')
    return opened.has(name) && closed.has(name) && !HTML_NAMES.has(name.toLowerCase()) ? `\n\n${tag}\n\n` : tag
  })
}

const WRAPPER = /<\/?(?:details|div|section)(?:\s[^<>]*)?>/.source

function convertHtml(markdown: string): string {
  const bare = outsideCode(markdown, `^ *${COMMENT} *\\n|${COMMENT}`, (found) =>
    found === GROUP_MARK || found === NOTE_MARK ? found : '',
  )
  const titled = outsideCode(isolateTags(bare), `^(?:${WRAPPER}|<(?:h[1-6]|summary)\\b[^<>]*>.*)+`, (line) =>
    line
      .replace(/<h([1-6])\b[^<>]*>/gi, (_tag, level: string) => `\n${'#'.repeat(Number(level))} `)
      .replace(/<summary\b[^<>]*> *(?:<(?:b|strong)>)?/gi, '\n**')
      .replace(/(?:<\/(?:b|strong)>)?<\/summary>/gi, '**\n\n')
      .replace(new RegExp(`${WRAPPER}|</h[1-6]>`, 'gi'), '\n'),
  )
  return convertLists(titled).replace(/^( *(?:-|\d+\.)) {5,}/gm, '$1 ')
}

/** What people type and mean, where Markdown would read something else. */
const SLIPS: [RegExp, (found: string) => string][] = [
  [/^#{2,6}(?=[^#\s\d])/, (hashes) => `${hashes} `],
  [/^ *(?:[•◦▪●] |・)/, (bullet) => bullet.replace(/\S ?/, '- ')],
  [/^ *(?=[☐☑☒] |\[[ x]\] )/, (indent) => `${indent}- `],
  // A label straight after a line would be read as that line's continuation.
  [/(?<=[^\n]\n)\*\*(?=[^*\n]{1,80}(?:[:：]\*\*|\*\*[:：]))/, (stars) => `\n${stars}`],
  // `- [WIP]: parser` would be read as a link definition, and vanish.
  [/^ *(?:[-*+]|\d+[.)]) +(?:\[[ x]\] +)?\[(?=[^[\]\n]*\]:)/, (start) => `${start.slice(0, -1)}\\[`],
]

/** A file that was pasted from a chat may be one code block, and more may have been written under it since. */
function unfence(text: string): string {
  const lines = text.trim().split('\n')
  const [, fence, language] = /^(`{3,}|~{3,}) *(markdown|md|text|)$/i.exec(lines[0]?.trim() ?? '') ?? []
  if (!fence) return text
  const fences = lines.flatMap((line, at) => (at > 0 && line.startsWith(fence) ? at : []))
  const isBare = (at: number | undefined): boolean => lines[at ?? -1]?.trim() === fence
  // Other code blocks have a pair of fences each. Under a fence that names a language, two bare ones make a pair.
  const end = fences.find((at, count) => count % 2 === 0 && isBare(at) && !(language && isBare(fences[count + 1])))
  if (end === undefined) return text
  // A file may also start with a piece of code or output, which has no sections.
  const hasSections = lines.slice(1, end).some((line) => /^#{2,6} /.test(line))
  return hasSections || end === lines.length - 1 ? lines.filter((_line, at) => at > 0 && at !== end).join('\n') : text
}

export interface Normalised {
  /** Plain Markdown: one kind of line end, and no front matter, tabs, comments or HTML structure. */
  text: string
  frontMatter: string
}

export function normalise({ source, markdown }: Source): Normalised {
  if (markdown.includes('\0')) {
    throw new OndeckError('invalid', `${source} is not UTF-8 text: it is binary or UTF-16. Save it as UTF-8.`)
  }
  const lines = markdown.replace(/\ufeff/g, '').split(/\r\n?|[\n\u2028\u2029]/)
  const whole = unfence(lines.map(expandTabs).join('\n').replaceAll('\u00a0', ' '))
  const frontMatter = FRONT_MATTER.exec(whole)?.[0] ?? ''
  const body = whole.slice(frontMatter.length)
  let text = body.includes('<') ? convertHtml(body) : body
  for (const [slip, mend] of SLIPS) text = outsideCode(text, slip.source, mend)
  return { text, frontMatter: frontMatter.trim() }
}
