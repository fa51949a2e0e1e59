/** Draws prompts, answers and tool calls. */
import { logTextOf } from '../../../src/history/turn-text.ts'
import type { Turn } from '../../../src/history/types.ts'
import { readable } from '../../../src/text/escapes.ts'
import { count } from '../../../src/text/phrases.ts'
import { encode } from '../../../src/text/utf8.ts'
import { type Child, element, marked } from '../dom.ts'
import { dateText } from '../history/wording.ts'
import type { TurnBlock } from './blocks.ts'
import { linesElement } from './lines.ts'
import { createLogText, type Highlight, type LogText } from './log-text.ts'
import { markdownElement } from './markdown.ts'

/** A prompt longer than this is folded. It is mostly pasted output, or instructions that an agent put in. */
const LONG_PROMPT = { lines: 30, chars: 2500 }
const PREVIEW_CHARS = 300

const FOLD_NAMES = {
  thinking: 'Thinking',
  summary: 'Summary',
  tool_call: 'Tool',
  tool_result: 'Result',
  user: 'Prompt',
}

export interface DrawOptions {
  highlightOf(turn: Turn): Highlight
  /** The session's folder, which paths are shown without. */
  cwd: string | null
}

/** An element, and if it is folded, what to put in it once it is opened. */
export interface Drawn {
  made: HTMLElement
  body?(): HTMLElement
}

/** In the log, a speaker's sign and a tool's name stand before what was said. */
export function textOfTurn(turn: Turn, { highlightOf }: DrawOptions): LogText {
  const { role, continued, tool, text, offset } = turn
  const lead = role && !continued ? logTextOf(role, tool ? `${tool} ` : '').replace(/\n+$/, '') : ''
  return createLogText(text, offset + encode(lead).length, highlightOf(turn))
}

const lineCount = (text: string): number => text.split('\n').length

/** From the session's folder on. Of a path elsewhere, only the end, which is what a narrow screen would cut off. */
function shortPath(path: string, cwd: string | null): string {
  return cwd && path.startsWith(`${cwd}/`) ? path.slice(cwd.length + 1) : path.replace(/^\/.+(?=(?:\/[^/]+){2}$)/, '…')
}

function previewOf({ command, changes, reads, text }: Turn, cwd: string | null): string {
  const paths = (changes ?? reads)?.map((path) => shortPath(path, cwd))
  const preview = command || paths?.join(', ') || text.trimStart().slice(0, PREVIEW_CHARS)
  return readable(preview).replace(/\s+/g, ' ')
}

function bodyOf(turn: Turn, drawing: DrawOptions): HTMLElement {
  const logText = textOfTurn(turn, drawing)
  if (turn.role === 'user') return linesElement(logText, 'said').made
  if (!turn.role?.startsWith('tool')) return markdownElement(logText)
  return linesElement(logText, turn.role === 'tool_call' ? 'printed input' : 'printed').made
}

function folded(block: TurnBlock, drawing: DrawOptions): Drawn {
  const [first] = block
  const role = first.role as keyof typeof FOLD_NAMES
  const preview = previewOf(first, drawing.cwd)
  const hasFailed = block.some(({ failed }) => failed)
  const hasMatch = block.some((turn) => drawing.highlightOf(turn)(readable(turn.text)).length)
  const lines = lineCount((block.at(-1) as Turn).text)
  const head: Child[] = [
    element('b', '', [first.tool ?? FOLD_NAMES[role]]),
    element('span', 'preview', marked(preview, drawing.highlightOf(first)(preview))),
    hasMatch ? element('span', 'badge found', ['match']) : '',
    hasFailed ? element('span', 'badge failure', ['failed']) : '',
    lines > 1 ? element('span', 'length', [count(lines, 'line')]) : '',
  ]
  const summary = element('summary', '', head)
  summary.dataset.at = String(first.offset)
  function body(): HTMLElement {
    const parts = block.filter(({ text }) => text).map((turn) => bodyOf(turn, drawing))
    return element('div', 'unfolded', parts)
  }
  return { made: element('details', `fold ${role}${hasFailed ? ' failed' : ''}`, [summary]), body }
}

/** Draws a block of a conversation: prompts and answers in full, and all else folded. */
export function drawTurns(block: TurnBlock, drawing: DrawOptions): Drawn {
  const [turn] = block
  if (turn.role === 'assistant') return { made: element('div', 'answer', [bodyOf(turn, drawing)]) }
  const isShort = turn.text.length <= LONG_PROMPT.chars && lineCount(turn.text) <= LONG_PROMPT.lines
  if (turn.role !== 'user' || !isShort) return folded(block, drawing)
  const speaker = element('p', 'speaker', [element('b', '', ['Prompt']), turn.time ? ` · ${dateText(turn.time)}` : ''])
  return { made: element('div', 'prompt', [speaker, bodyOf(turn, drawing)]) }
}
