import { type HeadingKind, isNumbered, kindOf } from '../lexicon/headings.ts'
import { says } from '../lexicon/lexicon.ts'
import { SYMBOLS, wordsOf } from '../lexicon/words.ts'
import { enforce, type Spend } from '../limits.ts'
import { GROUP_MARK } from '../write.ts'
import { type Block, blocksOf, endsInColon, readBullet } from './blocks.ts'
import { inlineLinks } from './markdown.ts'
import { runsOf, textOf } from './spans.ts'

/** A heading, a label (a line such as "**Next:**") or a tag, and all that stands under it. */
export interface Section {
  type: 'section'
  /** 1 to 6 for a heading, more for a label, and 0 for the file itself. */
  level: number
  /** Its Markdown. */
  title: string
  /** Its plain text. */
  name: string
  kind: HeadingKind
  children: OutlineNode[]
}

export type ContentBlock = Exclude<Block, { type: 'heading' }>
export type OutlineNode = Section | ContentBlock

/** The level of a label, which is below that of any heading. */
export const LABEL = 7

export function sectionOf(title: string, level: number, children: OutlineNode[] = []): Section {
  const name = textOf(runsOf(title)).trim()
  return { type: 'section', level, title, name, kind: kindOf(name), children }
}

export const isSection = (node: OutlineNode): node is Section => node.type === 'section'

/** The sections right under one that have a heading or tag, and not a label. */
export const headingsUnder = ({ children }: Section): Section[] => children.filter(isSection).filter(isHeading)

export const isHeading = ({ level }: Section): boolean => level < LABEL

/** "Blockers" and "Open questions" stand beside a list, and do not take its place. */
export const isMainList = ({ kind, name }: Section): boolean => kind === 'next' && !says('sideList', wordsOf(name))

export const isPinned = (section: Section): boolean => section.title.endsWith(GROUP_MARK)

/** Everything under a section, in the file's order. */
export function descendants(section: Section): OutlineNode[] {
  const nodes: OutlineNode[] = []
  const add = (node: OutlineNode): void => {
    nodes.push(node)
    if (isSection(node)) node.children.forEach(add)
  }
  section.children.forEach(add)
  return nodes
}

export const sectionsIn = (section: Section): Section[] => descendants(section).filter(isSection)

/** An emoji, say, before a label. */
const DECORATION = `^[${SYMBOLS}]{0,8}`
/** A line that is all bold, but for a remark in brackets and a colon. */
const BOLD_LINE = new RegExp(DECORATION + /(\*\*|__)(?:(?!\1).){1,200}\1(?: ?\([^()\n]*\))? ?[:：]?$/.source)
/** A few words and a colon, bold or not, at the start of a text. */
const LEAD = new RegExp(
  DECORATION + /(?:\*\*|__)?([^*_`:：\n]{1,60})(?:(?:\*\*|__) ?[:：]|[:：](?:\*\*|__)?)(?!\/\/)/.source,
)

/** Splits "**Next:** push main" into its label and the rest. */
export function leadOf(text: string): { label: string; rest: string } | undefined {
  if (!text.includes(':') && !text.includes('：')) return undefined
  const [lead, label] = LEAD.exec(text) ?? []
  if (!lead || !label || wordsOf(label).split(' ').length > 6) return undefined
  return { label: label.trim(), rest: text.slice(lead.length) }
}

function isLabel(line: string, following: Block | undefined): boolean {
  if (BOLD_LINE.test(line)) return true
  const lead = leadOf(following?.type === 'item' && /^[^:：.,]{1,30}$/.test(line) ? `${line}:` : line)
  return lead?.rest === '' && ['next', 'finished'].includes(kindOf(lead.label))
}

/** "**Why:** …" */
const FIELD = /^\*\*[^*]+(?::\*\*|\*\*:)/

/** A label has no end of its own, so this tells whether a block no longer belongs under it. */
function endsLabel({ kind, name, children }: Section, block: ContentBlock): boolean {
  if (block.type === 'rule') return true
  const last = children.at(-1)
  // What follows the list under "Done:" is no longer finished work.
  if (kind === 'finished') return last !== undefined && block.type !== last.type
  if (kind === 'next') return last !== undefined && FIELD.test(block.raw)
  // A bold paragraph is no detail of the one before it, unless it is a field.
  const isBoldParagraph = block.raw.startsWith('**') && !FIELD.test(block.raw)
  return kind === 'other' && isBoldParagraph && (last !== undefined || isNumbered(name))
}

function addBlock(path: Section[], block: ContentBlock): void {
  const current = path.at(-1) as Section
  if (!isHeading(current) && endsLabel(current, block)) path.pop()
  path.at(-1)?.children.push(block)
}

/** Starts a section under the nearest one of a higher level. It stays inside `tag`, whatever its level. */
function openSection(path: Section[], section: Section, tag: Section | undefined): void {
  const label = path.find(({ level }) => level === LABEL)
  const takesLabels = label?.kind === 'next' && (label.children[0]?.type ?? 'section') === 'section'
  if (section.level === LABEL && section.kind === 'other' && takesLabels) section.level++
  while (path.at(-1) !== tag && (path.at(-1) as Section).level >= section.level) path.pop()
  path.at(-1)?.children.push(section)
  path.push(section)
}

/** A bullet that is only a label, such as "- **Next actions:**", heads the list nested in it. */
function bulletSection({ raw }: ContentBlock): Section | undefined {
  if (!raw.includes('\n')) return undefined
  const { text, checked, number } = readBullet(raw)
  const [, first = '', nested] = /^(.*)(\n+ *(?:[-*+]|\d+[.)]) [\s\S]*)/.exec(text) ?? []
  if (!nested || checked !== null || number !== null) return undefined
  const lead = leadOf(BOLD_LINE.test(first) && !/[:：]/.test(first) ? `${first}:` : first)
  if (lead?.rest !== '' || kindOf(lead.label) !== 'next') return undefined
  const asContent = (block: Block): ContentBlock =>
    block.type === 'heading' ? { type: 'paragraph', raw: block.raw } : block
  return sectionOf(lead.label, LABEL, blocksOf(nested, {}).map(asContent))
}

/** A paragraph as the label that its first or last line is, if any, and its other lines. */
function splitParagraph(block: ContentBlock, following: Block | undefined): OutlineNode[] {
  const lines = block.raw.split('\n')
  const [first = '', last = ''] = [lines[0], lines.at(-1)]
  const paragraph = (some: string[]): ContentBlock => ({ ...block, raw: some.join('\n') })
  if (lines.length === 1) return [isLabel(first, following) ? sectionOf(first, LABEL) : block]
  if (endsInColon(first) && isLabel(first, undefined)) return [sectionOf(first, LABEL), paragraph(lines.slice(1))]
  if (!/^[a-z*]/.test(last) && isLabel(last, following)) return [paragraph(lines.slice(0, -1)), sectionOf(last, LABEL)]
  return [block]
}

const TAG = /^<(\/?)([\w-]+)>$/
/** A tag stands under the file's title, as a second-level heading does. */
const TAG_LEVEL = 2

/** Normalised Markdown as a tree of sections. Every link in it has its target in place. */
export function outlineOf(markdown: string, spend: Spend): Section {
  const env = {}
  const blocks = blocksOf(markdown, env)
  const endTags = new Set(blocks.flatMap(({ raw }) => (raw.startsWith('</') ? raw : [])))
  const root = sectionOf('', 0)
  const path = [root]
  const tags: Section[] = []

  /** Starts or ends the section that a tag marks. False if the text is no such tag. */
  const followTag = (text: string): boolean => {
    const [, isEnd, name = ''] = TAG.exec(text) ?? []
    if (!endTags.has(`</${name}>`)) return false
    const title = name.replace(/[_-]/g, ' ').replace(/^./, (letter) => letter.toUpperCase())
    // A tag that is opened again was never ended.
    const ended = tags.findLastIndex((tag) => tag.title === title)
    if (ended >= 0) path.length = path.indexOf(tags.splice(ended)[0] as Section)
    if (isEnd) return true
    openSection(path, sectionOf(title, TAG_LEVEL), tags.at(-1))
    enforce('depth', tags.push(path.at(-1) as Section))
    return true
  }

  for (const [at, block] of blocks.entries()) {
    if (block.type !== 'code') block.raw = inlineLinks(block.raw, env, spend)
    if (block.type === 'heading') openSection(path, sectionOf(block.raw, block.level), tags.at(-1))
    else if (block.type === 'paragraph') {
      if (followTag(block.raw)) continue
      for (const node of splitParagraph(block, blocks[at + 1])) {
        if (isSection(node)) openSection(path, node, tags.at(-1))
        else addBlock(path, node)
      }
    } else {
      const section = block.type === 'item' && bulletSection(block)
      if (section) path.at(-1)?.children.push(section)
      else addBlock(path, block)
    }
  }
  return root
}
