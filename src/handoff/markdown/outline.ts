import type { Spend } from '../limits.ts'
import { GROUP_MARK, isNumbered, type Kind, kindOf, wordsOf } from '../sections/headings.ts'
import { type Block, blocksOf } from './blocks.ts'
import { inlineLinks } from './markdown.ts'
import { runsOf, textOf } from './spans.ts'

/** A heading or a label, and all that stands under it. */
export interface Section {
  type: 'section'
  /** 1 to 6 for a heading, more for a label, and 0 for the file itself. */
  level: number
  /** Its Markdown. */
  title: string
  /** Its plain text. */
  name: string
  kind: Kind
  children: Node[]
}

export type Node = Section | Exclude<Block, { type: 'heading' }>

export const LABEL = 7

export function sectionOf(title: string, level: number, children: Node[] = []): Section {
  const name = textOf(runsOf(title)).trim()
  return { type: 'section', level, title, name, kind: kindOf(name), children }
}

export const isSection = (node: Node): node is Section => node.type === 'section'

export const isPinned = (section: Section): boolean => section.title.endsWith(GROUP_MARK)

/** Everything under a section, in the file's order. */
export const descendants = (section: Section): Node[] =>
  section.children.flatMap((node) => (isSection(node) ? [node, ...descendants(node)] : [node]))

const BOLD_LINE = /^[^\p{L}\p{N}*_\n]{0,6}(\*\*|__)(?:(?!\1).){1,200}\1(?: ?\([^()\n]*\))? ?[:：]?$/u
const LEAD = /^[^\p{L}\p{N}*_`\n]{0,6}(?:\*\*|__)?([^*_`:：\n]{1,60})(?:(?:\*\*|__) ?[:：]|[:：](?:\*\*|__)?)(?!\/\/)/u

/** Splits "**Next:** push main" into its label and the rest. */
export function leadOf(text: string): { label: string; rest: string } | undefined {
  const [lead, label] = LEAD.exec(text) ?? []
  if (!lead || !label || wordsOf(label).split(' ').length > 6) return undefined
  return { label: label.trim(), rest: text.slice(lead.length) }
}

function isLabel(line: string, following: Block | undefined): boolean {
  if (BOLD_LINE.test(line)) return true
  const lead = leadOf(following?.type === 'item' && /^[^:：.,]{1,30}$/.test(line) ? `${line}:` : line)
  return lead?.rest === '' && ['next', 'finished'].includes(kindOf(lead.label))
}

const FIELD = /^\*\*[^*]+(?::\*\*|\*\*:)/

function addBlock(path: Section[], block: Exclude<Block, { type: 'heading' }>): void {
  const current = path.at(-1) as Section
  const last = current.children.at(-1)
  const ends =
    block.type === 'rule' ||
    // A label has no end of its own. What follows its list is no longer finished work, and nor is another field.
    (current.kind === 'finished' && last !== undefined && block.type !== last.type) ||
    // Nor is a bold paragraph a detail of the one before it, unless it is a field such as "**Why:**".
    (current.kind === 'other' &&
      (last !== undefined || isNumbered(current.name)) &&
      /^\*\*/.test(block.raw) &&
      !FIELD.test(block.raw)) ||
    (current.kind === 'next' && last !== undefined && FIELD.test(block.raw))
  if (ends && current.level >= LABEL) path.pop()
  path.at(-1)?.children.push(block)
}

function open(path: Section[], section: Section): void {
  const label = path.find(({ level }) => level === LABEL)
  const takesLabels = label?.kind === 'next' && (label.children[0]?.type ?? 'section') === 'section'
  if (section.level === LABEL && section.kind === 'other' && takesLabels) section.level++
  while ((path.at(-1) as Section).level >= section.level) path.pop()
  path.at(-1)?.children.push(section)
  path.push(section)
}

/** Normalised Markdown as a tree of sections. Every link in it has its target in place. */
export function outlineOf(markdown: string, spend: Spend): Section {
  const env = {}
  const blocks = blocksOf(markdown, env)
  const root = sectionOf('', 0)
  const path = [root]
  for (const [at, block] of blocks.entries()) {
    if (block.type !== 'code') block.raw = inlineLinks(block.raw, env, spend)
    if (block.type === 'heading') {
      open(path, sectionOf(block.raw, block.level))
      continue
    }
    const lines = block.type === 'paragraph' ? block.raw.split('\n') : []
    const [first = '', last = ''] = [lines[0], lines.at(-1)]
    if (lines.length > 1 && /[:：][*_]*$/.test(first) && isLabel(first, undefined)) {
      open(path, sectionOf(first, LABEL))
      addBlock(path, { type: 'paragraph', raw: lines.slice(1).join('\n') })
    } else if (lines.length > 0 && isLabel(last, blocks[at + 1]) && (lines.length === 1 || /^(?![a-z*])/.test(last))) {
      if (lines.length > 1) addBlock(path, { type: 'paragraph', raw: lines.slice(0, -1).join('\n') })
      open(path, sectionOf(last, LABEL))
    } else addBlock(path, block)
  }
  return root
}
