import { STEPS } from '../../../src/text/escapes.ts'
import { element } from '../dom.ts'
import { classOf, type Pen, penAfter } from './colours.ts'
import type { LogLine, LogText } from './log-text.ts'

/** The characters that a line wrote, in order, each with its class. */
interface Written {
  text: string
  classes: string[]
  pen: Pen
}

function writtenIn(stored: string, startPen: Pen): Written {
  const written: Written = { text: '', classes: [], pen: startPen }
  function write(text: string): void {
    const from = written.text.length
    written.text += text
    written.classes.length = written.text.length
    written.classes.fill(classOf(written.pen), from)
  }
  let done = 0
  for (const { 0: step, 1: parameters = '', 2: letter, index } of stored.matchAll(STEPS)) {
    write(stored.slice(done, index))
    if (letter === 'm') written.pen = penAfter(written.pen, parameters)
    done = index + step.length
  }
  write(stored.slice(done))
  return written
}

/** What a person saw is what was written, less what was overwritten. So each character is traced back from the end. */
function classesOfSeen(seen: string, { text, classes }: Written): string[] {
  const traced = new Array<string>(seen.length).fill('')
  let left = text.length
  for (let index = seen.length - 1; index >= 0 && left > 0; index--) {
    const character = seen.charAt(index)
    // A move of the cursor leaves blanks that were never written.
    if (character !== text[left - 1] && !character.trim()) continue
    left = text.lastIndexOf(character, left - 1)
    traced[index] = classes[left] ?? ''
  }
  return traced
}

function lineElement(logText: LogText, { seen, start, byte }: LogLine, classes: string[]): HTMLElement {
  const made = element('span', 'line')
  made.dataset.at = String(byte)
  for (let from = 0, to = 0; from < seen.length; from = to) {
    const name = classes[from]
    while (to < seen.length && classes[to] === name) to++
    const nodes = logText.nodes(start + from, start + to)
    for (const node of name ? [element('span', name, nodes)] : nodes) made.append(node)
  }
  made.append('\n')
  return made
}

/**
 * Text line by line, in its terminal's colours.
 *
 * @param startPen What the text before it left.
 */
export function linesElement(logText: LogText, className: string, startPen: Pen = {}): { made: HTMLElement; pen: Pen } {
  let pen = startPen
  const lines = logText.lines.map((line) => {
    const written = writtenIn(line.stored, pen)
    pen = written.pen
    return lineElement(logText, line, classesOfSeen(line.seen, written))
  })
  return { made: element('div', className, lines), pen }
}
