// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what must not reach a terminal
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g

/** Anyone's text without the characters that steer a terminal or reorder a line. Tabs and newlines stay. */
export const inert = (text: string): string => text.replace(CONTROLS, '')

/** {@link inert}, on one line. */
export const oneLine = (text: string): string => inert(text.replace(/[\t\n\r\u2028\u2029]+/g, ' '))

/** JSON that is safe to print: `JSON.stringify` leaves DEL, C1 and direction controls as they are. */
export const inertJson = (value: unknown): string =>
  JSON.stringify(value).replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`)

const CODES = {
  bold: [1, 22],
  dim: [2, 22],
  italic: [3, 23],
  strike: [9, 29],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  magenta: [35, 39],
  cyan: [36, 39],
} as const

export type Look = keyof typeof CODES

/** How a text view marks things up. Views pass it only text that is already inert. */
export interface Style {
  /** False through a pipe, where every mark must also be in words. */
  rich: boolean
  /** Columns to wrap at; Infinity for none. */
  width: number
  paint(look: Look, text: string): string
  link(text: string, url: string): string
}

export const PLAIN: Style = {
  rich: false,
  width: Number.POSITIVE_INFINITY,
  paint: (_look, text) => text,
  link: (text) => text,
}

export const richStyle = (width: number): Style => ({
  rich: true,
  width,
  paint: (look, text) => `\x1b[${CODES[look][0]}m${text}\x1b[${CODES[look][1]}m`,
  link: (text, url) => `\x1b]8;;${oneLine(url)}\x1b\\${text}\x1b]8;;\x1b\\`,
})
