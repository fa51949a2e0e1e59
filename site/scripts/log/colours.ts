/** Turns a terminal's colour codes into the page's classes. */
/** How a terminal writes at some point. */
export interface Pen {
  colour?: string
  background?: string
  bold?: boolean
  dim?: boolean
  italic?: boolean
  underline?: boolean
  inverse?: boolean
}

/** Black and white are left to the page, so that text stays readable on both its themes. */
const COLOURS = [undefined, 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', undefined]
const GREY = 'grey'

const STYLES: Record<number, Pen> = {
  1: { bold: true },
  2: { dim: true },
  3: { italic: true },
  4: { underline: true },
  7: { inverse: true },
  22: { bold: false, dim: false },
  23: { italic: false },
  24: { underline: false },
  27: { inverse: false },
  39: { colour: undefined },
  49: { background: undefined },
  90: { colour: GREY },
}

/** The nearest of the page's colours, whose contrast is known. Channels go from 0 to 255. */
function nearest(channels: number[]): string | undefined {
  const [least, most] = [Math.min(...channels), Math.max(...channels)]
  if (most - least < 40) return most > 60 && most < 190 ? GREY : undefined
  const bits = channels.map((channel, index) => (channel > (least + most) / 2 ? 2 ** index : 0))
  return COLOURS[bits.reduce((sum, bit) => sum + bit, 0)]
}

/** Of a terminal's 256 colours: 16 named ones, a cube of 6 × 6 × 6, and 24 greys. */
function fromPalette(index: number): string | undefined {
  if (index < 16) return index === 8 ? GREY : COLOURS[index % 8]
  if (index >= 232) return nearest([(index - 231) * 10])
  return nearest([36, 6, 1].map((step) => (Math.floor((index - 16) / step) % 6) * 51))
}

/** Takes what follows 38 or 48 off `codes`: `5;index` or `2;red;green;blue`. */
const takeColour = (codes: number[]): string | undefined =>
  codes.shift() === 5 ? fromPalette(codes.shift() ?? 0) : nearest(codes.splice(0, 3))

/** The pen after an escape such as `ESC[1;31m`, given what stands between its bracket and its `m`. */
export function penAfter(before: Pen, parameters: string): Pen {
  const codes = parameters.split(/;|:+/).map(Number)
  let pen = before
  for (let code = codes.shift(); code !== undefined; code = codes.shift()) {
    const layer = { 3: 'colour', 4: 'background', 9: 'colour', 10: 'background' }[Math.floor(code / 10)]
    if (code === 0) pen = {}
    else if (code in STYLES || !layer) pen = { ...pen, ...STYLES[code] }
    else pen = { ...pen, [layer]: code % 10 === 8 ? takeColour(codes) : COLOURS[code % 10] }
  }
  return pen
}

/** Text on a coloured background is shown in that colour, on a wash of it. */
export function classOf({ colour, background, inverse, dim, ...styles }: Pen): string {
  const hue = background ?? colour ?? (dim && GREY)
  const names = Object.entries(styles).map(([name, isOn]) => isOn && name)
  return [hue, (background || inverse) && 'washed', ...names].filter(Boolean).join(' ')
}
