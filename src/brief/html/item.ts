/** One item of a list, with its buttons. Each button is a plain form, which the page's script can take over. */
import { html } from 'hono/html'
import { duration } from '../../text/phrases.ts'
import { inert } from '../../text/terminal.ts'
import { isActive, isOpen } from '../state.ts'
import type { Brief, Item, Reference } from '../types.ts'
import {
  CHANGE_WORDS,
  deadlineText,
  headline,
  lineText,
  needsAttention,
  shortName,
  shownNotes,
  titleOfReference,
  wordsAround,
} from '../wording.ts'
import { addressOf, formHtml, type PageView } from './page.ts'
import { ageHtml, dateHtml, dottedHtml, type Html, lineHtml, linkHtml } from './text.ts'

/** What an item is shown with. */
export interface ItemView extends PageView {
  brief: Brief
  /** The hand-off's id, where the page was opened by it. */
  pinned?: string
}

/** An item is clamped if it has more rows or more references than this. item.css does the clamping. */
const MOST_ROWS = 5
const MOST_CHIPS = 4
/** About how many characters fit a row. */
const PHONE_ROW = 36
const DESKTOP_ROW = 85
const SNOOZES = { tomorrow: 'Tomorrow', '3d': 'In 3 days', monday: 'Monday' }

/** Where an edit is posted. It names the hand-off that the reader saw, and the page to come back to. */
export const editAddress = ({ brief, pinned }: ItemView, op: string, item?: string): string =>
  addressOf('/edit', { project: brief.project, handoff: brief.freshness.handoff?.id, pinned, op, item })

export const itemAnchor = (id: string): string => `item-${id}`

function toneOf(reference: Reference, { waiting_on }: Item): string {
  if (needsAttention(reference)) return 'alert'
  if (waiting_on.includes(reference.ref)) return 'waiting'
  return reference.background ? 'unknown' : reference.state
}

function chipHtml(reference: Reference, item: Item, project: string): Html {
  const [before, after] = wordsAround(reference, item)
  const content = html`${before}<b>${shortName(reference.ref, project)}</b>${after}`
  return html`<span class="chip ref ${toneOf(reference, item)}" title="${inert(reference.title ?? '')}">${linkHtml(reference.url, content)}</span>`
}

/** Leads to a search for the item's sessions. */
const sessionsAddress = ({ brief }: ItemView, item: string): string =>
  addressOf('/sessions', { project: brief.project, handoff: brief.freshness.handoff?.id, item })

/** `long` is clamped on a phone, and `longer` on any screen. */
function lengthOf({ lines, refs }: Item): '' | 'long' | 'long longer' {
  const rowsAt = (width: number): number =>
    lines.reduce((rows, line) => rows + Math.max(1, Math.ceil(lineText(line).length / width)), 0)
  if (rowsAt(DESKTOP_ROW) > MOST_ROWS || refs.length > MOST_CHIPS) return 'long longer'
  return rowsAt(PHONE_ROW) > MOST_ROWS ? 'long' : ''
}

function cueHtml({ id, cue, cue_reason = '' }: Item, view: ItemView): Html | null {
  const answers =
    cue === 'check' &&
    view.mayEdit &&
    html`<div class="buttons">${formHtml(editAddress(view, 'done', id), 'Nothing left')}${formHtml(editAddress(view, 'keep', id), 'Still open')}</div>`
  return cue && html`<div class="cue ${cue}"><p><b>${cue}</b> ${inert(cue_reason)}</p>${answers}</div>`
}

const hasMenu = (item: Item, { mayEdit }: ItemView): boolean => Boolean(mayEdit) && isActive(item)

/** Failing references first. A closed one that the cue or the reason names needs no chip of its own. */
function chipsHtml(item: Item, project: string): Html[] {
  const { refs, cue_reason, reason } = item
  const named = new Set((cue_reason ?? reason ?? '').split(/[\s,;]+/))
  return refs
    .filter(({ ref, state }) => state === 'open' || !named.has(shortName(ref, project)))
    .sort((a, b) => Number(needsAttention(b)) - Number(needsAttention(a)))
    .map((reference) => chipHtml(reference, item, project))
}

function factsHtml(item: Item, view: ItemView, name: string): Html | false {
  const { snoozed_until, carried_since, struck_at } = item
  const { project, freshness } = view.brief
  const { now, mayReadHistory } = view
  const deadline = deadlineText(item.deadline)
  const isCarried = isOpen(item) && carried_since < (freshness.handoff?.at ?? '')
  const chips = chipsHtml(item, project)
  const asides = [
    isOpen(item) && titleOfReference(item),
    isCarried && `carried ${duration(now - Date.parse(carried_since))}`,
    ...shownNotes(item).map(({ op, text, author }) => !text && `${CHANGE_WORDS[op]} by ${inert(author)}`),
    struck_at && ageHtml(struck_at, now),
    mayReadHistory &&
      (chips.length > 0 || !hasMenu(item, view)) &&
      html`<a href="${sessionsAddress(view, item.id)}" aria-label="Sessions on ${name}">sessions</a>`,
  ]
  const facts = [
    deadline && html`<span class="chip alert">${deadline}</span>`,
    ...chips,
    snoozed_until && html`<span class="chip">until ${dateHtml(snoozed_until)}</span>`,
    asides.some(Boolean) && html`<span class="aside">${dottedHtml(asides)}</span>`,
  ].filter(Boolean)
  return facts.length > 0 && html`<p class="facts">${facts}</p>`
}

/** The edits that are rarer than a tick. */
function menuHtml(item: Item, view: ItemView, name: string): Html {
  const address = (op: string): string => editAddress(view, op, item.id)
  const note = html`<input name="text" aria-label="Note" placeholder="A note" maxlength="4000" autocomplete="off" required>`
  const days = Object.entries(SNOOZES).map(
    ([until, label]) => html`<button name="until" value="${until}">${label}</button>`,
  )
  const rows = [
    formHtml(address('note'), 'Add note', note),
    html`<p class="aside">Snooze until</p><form method="post" action="${address('snooze')}">${days}</form>`,
    formHtml(address('snooze'), 'Snooze', html`<input name="until" type="date" aria-label="Snooze until" required>`),
    formHtml(address('top'), 'Move to top'),
    view.mayReadHistory && html`<a href="${sessionsAddress(view, item.id)}">Find its sessions</a>`,
  ]
  return html`<details class="actions popup"><summary aria-label="Actions for ${name}"></summary><div>${rows}</div></details>`
}

export function itemHtml(item: Item, view: ItemView): Html {
  const { id, position, state, snoozed_until, cue } = item
  const name = position ? `item ${position}` : inert(headline(item, 30))
  const length = lengthOf(item)
  const classes = ['item', state, snoozed_until && 'snoozed', cue === 'ready' && 'is-ready', length]
  // Both are always there, and the item's class shows one, so that the script can change it without the server.
  const [tick, undo] = view.mayEdit
    ? [
        html`<form class="tick" method="post" action="${editAddress(view, 'done', id)}"><button aria-label="Done: ${name}"></button></form>`,
        html`<form class="undo" method="post" action="${editAddress(view, 'undo', id)}"><button aria-label="Undo: ${name}">Undo</button></form>`,
      ]
    : []
  const reason = item.reason ?? (state === 'done' && 'Marked done in the hand-off')
  const notes = item.notes.map(
    ({ op, text, author }) =>
      text && html`<p class="note"><b>${CHANGE_WORDS[op]} by ${inert(author)}</b> ${inert(text)}</p>`,
  )
  const body = [
    html`<div class="text">${position && html`<span class="number">${position}</span>`}${item.lines.map(lineHtml)}</div>`,
    length && html`<details class="unclamp"><summary aria-label="All of ${name}"></summary></details>`,
    reason && html`<p class="reason">${inert(reason)}</p>`,
    cueHtml(item, view),
    notes,
    factsHtml(item, view, name),
  ]
  return html`<li class="${classes.filter(Boolean).join(' ')}" id="${itemAnchor(id)}" data-item="${id}">${tick}<div class="body">${body}</div>${undo}${hasMenu(item, view) && menuHtml(item, view, name)}</li>`
}
