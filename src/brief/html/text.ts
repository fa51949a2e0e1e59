/** Text, times and links as HTML. Whatever is put into an `html` template is escaped. */
import { html } from 'hono/html'
import type { Line, Span } from '../../handoff/types.ts'
import { ago } from '../../text/phrases.ts'
import { inert } from '../../text/terminal.ts'

export type Html = ReturnType<typeof html>

const DEEPEST = 4
const MARKERS: Record<string, string> = { '-': '•', '[ ]': '☐', '[x]': '☑' }

/** An age that the page's script keeps true. */
export const ageHtml = (at: string, now: number): Html => html`<time datetime="${at}">${ago(at, now)}</time>`

/** A date and time in UTC, which the page's script puts into the reader's own zone. */
export const dateHtml = (at: string): Html => html`<time class="date" datetime="${at}">${utcDate(at)}</time>`

export const utcDate = (at: string): string => `${at.slice(0, 16).replace('T', ' ')} UTC`

/** A link where the address is a web address; otherwise only its content. */
export const linkHtml = (url: string | undefined, content: Html | string): Html =>
  url && /^https?:\/\//i.test(url) ? html`<a href="${url}" rel="noreferrer">${content}</a>` : html`${content}`

/** Sets `code` spans of one of ondeck's own sentences as code. */
export const sentenceHtml = (text: string): Html =>
  html`${inert(text)
    .split('`')
    .map((part, index) => (index % 2 ? html`<code>${part}</code>` : part))}`

/** The parts that are there, with a dot between them. */
export const dottedHtml = (parts: (Html | string | false | null | undefined | 0)[]): Html =>
  html`${parts.filter(Boolean).map((part, index) => (index ? html` · ${part}` : part))}`

function spanHtml(span: Span): Html | string {
  if (typeof span === 'string') return inert(span)
  let out = html`${inert(span.text)}`
  if (span.code) out = html`<code>${out}</code>`
  if (span.bold) out = html`<b>${out}</b>`
  if (span.italic) out = html`<i>${out}</i>`
  if (span.strike) out = html`<s>${out}</s>`
  return linkHtml(span.href, out)
}

/** One line of a hand-off. */
export function lineHtml({ depth, marker, pre, spans }: Line): Html {
  const content = spans.map(spanHtml)
  if (pre) return html`<pre>${content}</pre>`
  if (!marker && !depth) return html`<p>${content}</p>`
  const bullet = marker && html`<span class="bullet">${MARKERS[marker] ?? marker}</span> `
  return html`<p class="d${Math.min(depth, DEEPEST)}">${bullet}${content}</p>`
}
