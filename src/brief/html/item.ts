import { html } from 'hono/html'
import type { Line, Span } from '../../handoff/types.ts'
import { ago, duration } from '../../text/phrases.ts'
import { inert } from '../../text/terminal.ts'
import type { Brief, Item, Reference } from '../types.ts'
import { CHANGE_WORDS, headline, needsAttention, shortName, stateWords } from '../wording.ts'

export type Html = ReturnType<typeof html>

const DEEPEST = 4
const REFS_SEARCHED = 8

/** An age that the page's script keeps true. */
export const ageHtml = (at: string, now: number): Html => html`<time datetime="${at}">${ago(at, now)}</time>`

/** A link where the address is a web address; otherwise only its content. */
export const linkHtml = (url: string | undefined, content: Html | string): Html =>
  url && /^https?:\/\//i.test(url) ? html`<a href="${url}" rel="noreferrer">${content}</a>` : html`${content}`

function spanHtml(span: Span): Html | string {
  if (typeof span === 'string') return inert(span)
  let out = html`${inert(span.text)}`
  if (span.code) out = html`<code>${out}</code>`
  if (span.bold) out = html`<b>${out}</b>`
  if (span.italic) out = html`<i>${out}</i>`
  if (span.strike) out = html`<s>${out}</s>`
  return linkHtml(span.href, out)
}

const MARKERS: Record<string, string> = { '-': '•', '[ ]': '☐', '[x]': '☑' }

function lineHtml({ depth, marker, pre, spans }: Line): Html {
  const content = spans.map(spanHtml)
  if (pre) return html`<pre>${content}</pre>`
  if (!marker) return depth ? html`<p class="d${Math.min(depth, DEEPEST)}">${content}</p>` : html`<p>${content}</p>`
  return html`<p class="d${Math.min(depth, DEEPEST)}"><span class="bullet">${MARKERS[marker] ?? marker}</span> ${content}</p>`
}

function chipHtml(reference: Reference, project: string): Html {
  const tone = needsAttention(reference) ? 'alert' : reference.background ? 'unknown' : reference.state
  const content = html`<b>${shortName(reference.ref, project)}</b> ${stateWords(reference)}`
  return html`<span class="chip ${tone}" title="${reference.title ?? ''}">${linkHtml(reference.url, content)}</span>`
}

/** A search of the history for the ways in which a session would write the item's references. */
function sessionsHtml(item: Item, project: string): Html | '' {
  const terms = item.refs.slice(0, REFS_SEARCHED).flatMap(({ ref }) => {
    const [repository, number] = ref.split('#')
    return [
      shortName(ref, project),
      ...(repository?.includes('/') ? [`${repository}/pull/${number}`, `${repository}/issues/${number}`] : []),
    ]
  })
  if (!terms.length) return ''
  const query = new URLSearchParams({ q: terms.join(' '), any: 'true' })
  return html`<a class="aside" href="/history?${query}" aria-label="Sessions that mention ${headline(item)}">sessions</a>`
}

export function itemHtml(item: Item, { project, freshness }: Brief, now: number): Html {
  const carried = now - Date.parse(item.carried_since)
  const facts = [
    ...item.refs.map((reference) => chipHtml(reference, project)),
    item.state === 'open' && item.carried_since < (freshness.handoff?.at ?? '')
      ? html`<span class="aside">carried ${duration(carried)}</span>`
      : '',
    sessionsHtml(item, project),
  ].filter(Boolean)
  const mark = item.state === 'open' ? (item.number?.replace(/[.)]$/, '') ?? (item.prose ? '' : '•')) : '✓'
  const reason = item.reason ?? (item.state === 'done' && 'Marked done in the hand-off')
  const notes = item.notes.map(
    ({ op, text, author }) => html`<p class="note"><b>${CHANGE_WORDS[op]} by ${author}</b> ${inert(text)}</p>`,
  )
  return html`<li class="item ${item.state}" data-item="${item.id}"><span class="mark">${mark}</span><div><div class="text">${item.lines.map(lineHtml)}</div>${
    reason && html`<p class="reason">${inert(reason)}</p>`
  }${notes}${facts.length > 0 && html`<p class="facts">${facts}</p>`}</div></li>`
}
