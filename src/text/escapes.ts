import { MARKER } from './marker.ts'

// An escape that the end of the text cuts off is still an escape.
const STRING = String.raw`\x1b[\]_P^Xk][^\x07\x1b\n]*(?:\x07|\x1b\\)?`
const CSI = String.raw`\x1b\[([0-?]{0,64})[ -/]{0,4}([@-~]|$)`
const SHORT = String.raw`\x1b[ -/]{0,4}(?:[0-~]|$)`
const CONTROL = String.raw`[\x00-\x08\x0b-\x1f\x7f]`

/** Escapes that carry text of their own: window titles, links, timestamps. */
export const STRING_ESCAPES = new RegExp(STRING, 'g')
/** Escapes that leave the cursor where it is, and so can stand in the middle of a word. */
export const INVISIBLE_ESCAPES = new RegExp(
  String.raw`${STRING}|\x1b\[[0-?]{0,64}(?:[mhl]|$)|\x1b\[0?K|\x1b(?:\(B|\(?$)`,
  'g',
)
export const STEPS = new RegExp(`${STRING}|${CSI}|${SHORT}|${CONTROL}`, 'g')
const STEERING = new RegExp(String.raw`${CONTROL}(?<!\r(?=\r{0,3}(?:\n|$)))`)
const ANY_CONTROL = new RegExp(CONTROL)

/** The cursor goes no further right than this, or the end of the line. */
const WIDTH = 300
const TO_ANOTHER_ROW = new Set('ABEFHfd')

/** Whether the text holds control characters other than tabs and line ends. */
export const steers = (text: string): boolean => STEERING.test(text)

/** A frame that only counts on from the one before, or types on, makes that one needless. */
function supersedes(frame: string, before: string): boolean {
  const letters = (text: string): string => text.replace(/\P{L}+/gu, '')
  return frame.startsWith(before) || letters(frame) === letters(before)
}

/** Plays one line's cursor moves. What a redraw from the margin replaces was seen too, and stays as a line above. */
function play(line: string): string {
  const frames: string[] = []
  let cells: string[] = []
  let column = 0
  // A redacted secret has lost its width. Whatever edits it lands behind the marker, where it is redacted in turn.
  let leftmost = 0
  let returned = false

  function endFrame(): void {
    const frame = Array.from(cells, (cell) => cell ?? ' ')
      .join('')
      .trimEnd()
      .replace(/ {40,}/g, '  ')
    const before = frames.at(-1)
    if (frame && before !== undefined && returned && supersedes(frame, before)) frames.pop()
    if (frame) frames.push(frame)
    cells = []
    leftmost = 0
  }
  function redraw(): void {
    endFrame()
    returned = true
  }
  function moveTo(target: number): void {
    column = Math.max(0, Math.min(target, Math.max(cells.length + 1, WIDTH)))
  }
  let atMargin = false
  function write(text: string): void {
    if (!text) return
    if (atMargin && column === 0) redraw()
    atMargin = false
    for (const character of text) cells[column++] = character
    const marker = text.lastIndexOf(MARKER)
    if (marker >= 0) leftmost = column - [...text.slice(marker + MARKER.length)].length
  }
  function command(letter: string, parameters: string): void {
    const [first = 0, second = 1] = parameters.split(';').map((digits) => Number(digits) || 0)
    const amount = Math.min(first || 1, WIDTH)
    const nearEnd = cells.length - column < 4 * WIDTH
    if (letter === 'C') moveTo(column + amount)
    else if (letter === 'D') moveTo(Math.max(leftmost, column - (first || 1)))
    else if (letter === 'G') {
      moveTo(amount - 1)
      atMargin = column === 0
    } else if (letter === 'K' || letter === 'J') {
      if (first || column === 0) redraw()
      else cells.length = Math.min(cells.length, column)
      moveTo(column)
    } else if (letter === 'P' && nearEnd) cells.splice(column, amount)
    else if (letter === '@' && nearEnd) cells.splice(column, 0, ...' '.repeat(amount))
    else if (letter === 'X') cells.fill(' ', column, column + amount)
    else if (TO_ANOTHER_ROW.has(letter)) nextRow('Hf'.includes(letter) ? second - 1 : 0)
  }
  function nextRow(target: number): void {
    endFrame()
    returned = false
    moveTo(target)
  }

  let from = 0
  for (const step of line.matchAll(STEPS)) {
    write(line.slice(from, step.index))
    from = step.index + step[0].length
    if (step[2]) command(step[2], step[1] ?? '')
    else if (step[0] === '\b') moveTo(Math.max(leftmost, column - 1))
    else if (step[0] === '\r') {
      column = 0
      atMargin = true
    } else if (['\v', '\f', '\x1b8', '\x1bM', '\x1bE', '\x1bD'].includes(step[0])) nextRow(0)
  }
  write(line.slice(from))
  endFrame()
  return frames.join('\n')
}

/** Whether the line moves the cursor, so that what it shows is not simply its characters in order. */
export const isEdited = (line: string): boolean => steers(line) && steers(line.replace(INVISIBLE_ESCAPES, ''))

/** What a person saw of one line of terminal output. */
export function readableLine(line: string): string {
  if (!ANY_CONTROL.test(line)) return line
  const bare = line.replace(INVISIBLE_ESCAPES, '')
  return steers(bare) ? play(line) : bare.replaceAll('\r', '')
}

/** What a person saw of terminal output: no escape codes, and edits and redraws played out. */
export const readable = (text: string): string =>
  ANY_CONTROL.test(text) ? text.split('\n').map(readableLine).join('\n') : text

/** How many characters at the start of `text` are the rest of an escape that began in `before`. */
export function escapeRemainder(before: string, text: string): number {
  const start = before.lastIndexOf('\x1b')
  if (start < 0) return 0
  const [step] = (before.slice(start) + text).matchAll(STEPS)
  return Math.max(0, (step?.[0].length ?? 0) - (before.length - start))
}
