/** All that stands above the items. Each part is one line until it is opened, so that the work stays in view. */
import { html } from 'hono/html'
import { compare, count, DAY } from '../../text/phrases.ts'
import { inert } from '../../text/terminal.ts'
import { factsOf, factText, type HeaderFact } from '../freshness.ts'
import { isActive, isDue, isSnoozed } from '../state.ts'
import type { Brief, Item, OtherList } from '../types.ts'
import { headline, leftOutText, needsAttention, remarksOf, sinceText } from '../wording.ts'
import { type ItemView, itemAnchor } from './item.ts'
import { addressOf, formHtml, listAddress } from './page.ts'
import { ageHtml, dateHtml, dottedHtml, type Html, sentenceHtml } from './text.ts'

/** This many items at the top of the list are taken to be in view. */
const IN_VIEW = 3

function factHtml({ label, text, at, tone }: HeaderFact, now: number): Html {
  return html`<div class="${tone}"><dt>${label}</dt><dd><span>${inert(text)}</span> ${at && ageHtml(at, now)}</dd></div>`
}

function titleHtml({ project, freshness, items, new: news }: Brief): Html {
  const status = freshness.handoff?.superseded ? 'earlier' : freshness.provisional ? 'provisional' : 'final'
  const link = (anchor: string, amount: number, word: string): Html | false =>
    amount > 0 && html`<a href="#${anchor}"><b>${amount}</b> ${word}</a>`
  const tally = dottedHtml([
    html`<b>${items.filter(isActive).length}</b> open`,
    link('snoozed', items.filter(isSnoozed).length, 'snoozed'),
    link('finished', items.filter(({ state }) => state !== 'open').length, 'finished'),
    link('new', news.length, 'new'),
  ])
  const chips = html`<span class="chip status ${status}">${status}</span><span class="chip unconfirmed">copy</span>`
  return html`<div class="heading"><h1>${project}</h1>${chips}<p class="tally">${tally}</p></div>`
}

/** One line that opens to more. */
const foldedLineHtml = (id: string, tone: string, line: Html | string, more?: Html | false): Html =>
  html`<details id="${id}" class="line ${tone}"><summary>${line}</summary>${more}</details>`

/** What is wrong or unusual about the list, one sentence each. */
function remarksIn({ brief, now }: ItemView): string[] {
  const { freshness } = brief
  const troubles = factsOf(freshness).flatMap((fact) => (fact.after ? factText(fact, now) : []))
  // The header already shows an old hand-off's age in amber.
  const handoff = freshness.handoff && { ...freshness.handoff, old: false }
  return [freshness.fallback ?? [], troubles, remarksOf({ ...brief, freshness: { ...freshness, handoff } })].flat()
}

const paragraphsHtml = (remarks: string[]): Html =>
  html`${remarks.map((remark) => html`<p>${sentenceHtml(remark)}</p>`)}`

function remarksHtml(view: ItemView): Html | false {
  const [first, ...more] = remarksIn(view)
  if (!first) return false
  const line = html`${more.length > 0 && html`<b>${more.length + 1} notices</b> `}${sentenceHtml(first)}`
  return foldedLineHtml('remarks', 'warn', line, paragraphsHtml(more))
}

function leftOutHtml(brief: Brief): Html | false {
  const { project, left_out } = brief
  const rows = left_out.map(
    ({ handoff, text }) => html`<li><a href="${listAddress(project, handoff)}">${inert(text)}</a></li>`,
  )
  return rows.length > 0 && foldedLineHtml('left-out', 'warn', leftOutText(brief), html`<ul>${rows}</ul>`)
}

function sinceHtml({ brief, now }: ItemView): Html | false {
  const line = sinceText(brief)
  const rows = brief.since.sessions.map(
    ({ session_id, at, last_answer, resume }) =>
      html`<li><a href="${addressOf('/log', { id: session_id })}">${ageHtml(at, now)}</a> ${inert(last_answer ?? '')}${
        resume && html`<br><code>${inert(resume)}</code>`
      }</li>`,
  )
  if (rows.length) return foldedLineHtml('since', '', line, html`<ul>${rows}</ul>`)
  return line !== '' && html`<p id="since" class="line">${line}</p>`
}

function otherListHtml({ handoff, branch, open, at }: OtherList, { brief, pinned, mayDismiss, now }: ItemView): Html {
  const dismiss =
    mayDismiss &&
    html`<details class="popup"><summary>Dismiss…</summary><div><p>This ends the list, with ${count(open, 'item')} open. Its hand-off stays among the earlier ones.</p>${formHtml(
      addressOf('/dismiss', { project: brief.project, handoff, pinned }),
      'Dismiss this list',
    )}</div></details>`
  return html`<div class="line other" id="other-${handoff}"><a href="${listAddress(brief.project, handoff)}">${
    branch ? html`List on ${inert(branch)}` : 'Another list'
  }</a><span>${open} open, ${ageHtml(at, now)}</span>${dismiss}</div>`
}

/** Names what is ready, failing, due or just finished, where the list's first items do not show it. */
function glanceHtml({ brief: { items }, now }: ItemView, listed: Item[]): Html | false {
  const inView = new Set(listed.slice(0, IN_VIEW).map(({ id }) => id))
  const inList = new Set(listed.map(({ id }) => id))
  const active = items.filter(isActive)
  const justFinished = items
    .filter(({ id, struck_at }) => struck_at && now - Date.parse(struck_at) < DAY && !inList.has(id))
    .toSorted((a, b) => compare(b.struck_at ?? '', a.struck_at ?? ''))
  const kinds: [label: string, tone: string, found: Item[]][] = [
    ['Ready', 'ready', active.filter(({ cue }) => cue === 'ready')],
    ['Failing', 'alert', active.filter(({ refs }) => refs.some(needsAttention))],
    ['Due', 'alert', items.filter(isDue)],
    ['Finished', 'merged', justFinished],
  ]
  const rows = kinds.flatMap(([label, tone, found]) => {
    const [first, ...more] = found.filter(({ id }) => !inView.has(id))
    if (!first) return []
    return html`<li><a href="#${itemAnchor(first.id)}"><span class="chip ${tone}">${label}</span><span class="what">${inert(headline(first, 120))}</span>${
      more.length > 0 && html`<span class="aside">+${more.length}</span>`
    }</a></li>`
  })
  return rows.length > 0 && html`<ul id="glance" aria-label="At a glance">${rows}</ul>`
}

function earlierHtml(view: ItemView, at: string): Html {
  const { project } = view.brief
  return html`<div class="past"><p><b>The hand-off of ${dateHtml(at)}</b></p>${paragraphsHtml(remarksIn(view))}<p><a href="${listAddress(project)}">Back to the current list</a> · <a href="${addressOf('/handoffs', { project })}">All hand-offs</a></p></div>`
}

/** `listed` are the items of the list itself, without those in its folds. */
export function headHtml(view: ItemView, listed: Item[]): Html {
  const { brief, now, pinned } = view
  const facts = factsOf(brief.freshness, brief.others.length > 0 || Boolean(pinned))
  const { handoff } = brief.freshness
  const parts = [
    titleHtml(brief),
    html`<dl class="freshness">${facts.map((fact) => factHtml(fact, now))}</dl>`,
    handoff?.superseded
      ? earlierHtml(view, handoff.at)
      : [
          brief.example &&
            html`<p class="line"><span class="chip example">An example</span> Made-up work. <code>ondeck wrapup</code> adds your own.</p>`,
          remarksHtml(view),
          leftOutHtml(brief),
          sinceHtml(view),
          brief.others.map((other) => otherListHtml(other, view)),
          glanceHtml(view, listed),
        ],
  ]
  return html`<div id="head">${parts}</div>`
}
