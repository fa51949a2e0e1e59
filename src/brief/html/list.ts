/** A project's list, as both `astro build` and the function show it. */
import { html } from 'hono/html'
import { count } from '../../text/phrases.ts'
import { inert } from '../../text/terminal.ts'
import { isActive, isDue, isOpen, isSnoozed } from '../state.ts'
import type { Brief, Item, News, Revision } from '../types.ts'
import { CHANGE_WORDS, headline, NO_HANDOFF, newsHeading, shortName } from '../wording.ts'
import { headHtml } from './head.ts'
import { editAddress, type ItemView, itemHtml } from './item.ts'
import { addressOf, barHtml, formHtml, listAddress, type PageView } from './page.ts'
import { ageHtml, type Html, lineHtml, linkHtml, sentenceHtml, utcDate } from './text.ts'

export interface ListView extends PageView {
  pinned?: string
  /** The ids of the items that the reader has before them, in their order. One that is now finished keeps its place. */
  shown?: string[]
}

const NEWS_SHOWN = 8
const REVISIONS_SHOWN = 10

/** The items that stand in the list itself. A snoozed one does when its deadline is near. */
function listedItems({ items }: Brief, shown: string[]): Item[] {
  const listed = items.filter((item) => isActive(item) || (isOpen(item) && isDue(item)))
  const byId = new Map(items.map((item) => [item.id, item]))
  let place = 0
  for (const id of new Set(shown)) {
    const item = byId.get(id)
    if (item && item.state !== 'open') listed.splice(place, 0, { ...item, group: groupAt(listed, place, item) })
    place = listed.findIndex((other) => other.id === id) + 1 || place
  }
  return listed
}

/** The heading for an item put in at `place`: its own, unless that would then stand twice. */
function groupAt(listed: Item[], place: number, { group }: Item): string {
  const [above, below] = [listed[place - 1]?.group, listed[place]?.group]
  if (group === above || group === below) return group
  const wouldRepeat = above === below || listed.some((other) => other.group === group)
  return wouldRepeat ? (above ?? below ?? group) : group
}

const cardHtml = (rows: Html[]): Html => html`<ul class="card">${rows}</ul>`

function groupsHtml(items: Item[], itemView: ItemView): Html[] {
  const groups: { name: string; rows: Html[] }[] = []
  for (const item of items) {
    if (groups.at(-1)?.name !== item.group) groups.push({ name: item.group, rows: [] })
    groups.at(-1)?.rows.push(itemHtml(item, itemView))
  }
  return groups.map(({ name, rows }) => html`<section><h2>${inert(name) || 'Next'}</h2>${cardHtml(rows)}</section>`)
}

const foldHtml = (id: string, title: string, rows: Html[]): Html | false =>
  rows.length > 0 &&
  html`<details id="${id}" class="fold"><summary>${title} <span class="chip">${rows.length}</span></summary>${cardHtml(rows)}</details>`

/** The script fetches the content of this fold when it is opened. Without the script, it holds a link. */
function restHtml({ brief: { project, freshness, rest }, pinned, mayEdit }: ItemView): Html | false {
  const { handoff } = freshness
  if (!handoff || handoff.stand_in || (rest.parts === 0 && !mayEdit)) return false
  const address = addressOf('/rest', { project, handoff: handoff.id, pinned })
  return html`<details id="rest" class="fold"><summary>Rest of the hand-off <span class="chip">${rest.parts}</span>${
    rest.may_hold_work > 0 && html` <span class="chip waiting">${rest.may_hold_work} may hold work</span>`
  }</summary><div id="rest-${handoff.id}-${rest.parts}" data-fetched><p class="more"><a href="${address}">Read the rest of the hand-off</a></p></div></details>`
}

function newsHtml(brief: Brief, now: number): Html | false {
  const rows = brief.new.map(({ ref, event, title, url, at }: News) => {
    const name = html`<b>${shortName(ref, brief.project)}</b> ${inert(title)}`
    return html`<li class="news"><p>${linkHtml(url, name)}</p><p class="facts"><span class="chip ${event}">${event}</span><span class="aside">${ageHtml(at, now)}</span></p></li>`
  })
  return (
    rows.length > 0 &&
    html`<section id="new"><h2>${newsHeading(brief)} <span class="chip">${rows.length}</span></h2>${cardHtml(
      rows.slice(0, NEWS_SHOWN),
    )}${foldHtml('more-new', 'More', rows.slice(NEWS_SHOWN))}</section>`
  )
}

/** A revision's own summary, or else what it did. */
function revisionText({ summary, changes }: Revision, items: Item[]): string {
  const [change] = changes
  if (summary || changes.length !== 1 || !change) return summary || count(changes.length, 'change')
  if (change.op === 'section') return `${change.on ? 'onto' : 'off'} the list: ${change.section}`
  const item = items.find(({ id }) => id === change.item)
  return `${CHANGE_WORDS[change.op]}${item ? `: ${headline(item)}` : ''}`
}

/** Judgments and other revisions with a summary stand open. Plain edits, which their items show too, are folded. */
function revisionsHtml({ revisions, items }: Brief, now: number): Html {
  const rowOf = (revision: Revision): Html =>
    html`<li class="news"><p>${inert(revisionText(revision, items))}</p><p class="aside">${
      revision.judgment ? 'judgment' : 'edit'
    } by ${inert(revision.author)}, ${ageHtml(revision.at, now)}</p></li>`
  const told = revisions.filter(({ summary, judgment }) => summary || judgment).toReversed()
  const edits = revisions.filter(({ summary, judgment }) => !summary && !judgment).toReversed()
  const latest = told.slice(0, REVISIONS_SHOWN).map(rowOf)
  const parts = [
    latest.length > 0 && html`<section id="revisions"><h2>Revisions</h2>${cardHtml(latest)}</section>`,
    foldHtml('older-revisions', 'Older revisions', told.slice(REVISIONS_SHOWN).map(rowOf)),
    foldHtml(
      'edits',
      edits.length > REVISIONS_SHOWN ? 'Latest edits' : 'Edits',
      edits.slice(0, REVISIONS_SHOWN).map(rowOf),
    ),
  ]
  return html`${parts}`
}

function emptyText({ freshness, items }: Brief): string {
  if (!freshness.handoff) return NO_HANDOFF
  return items.some(isSnoozed)
    ? 'All that is open is snoozed.'
    : 'Nothing is open. The next `ondeck wrapup` starts a new list.'
}

export function listTitle({ project, freshness: { handoff } }: Brief): string {
  return handoff?.superseded ? `${project}, hand-off of ${utcDate(handoff.at)}` : project
}

export function listHtml(brief: Brief, view: ListView): Html {
  const { project, freshness } = brief
  const { now, pinned, shown = [] } = view
  const itemView: ItemView = { ...view, brief, mayEdit: view.mayEdit && !freshness.handoff?.superseded }
  const listed = listedItems(brief, shown)
  const listedIds = new Set(listed.map(({ id }) => id))
  const folded = brief.items.filter(({ id }) => !listedIds.has(id))
  const rowsOf = (items: Item[]): Html[] => items.map((item) => itemHtml(item, itemView))
  const asides = folded.filter(({ state, aside }) => aside && state === 'open')
  const finished = ['struck', 'done'].flatMap((kind) => folded.filter(({ state }) => state === kind))

  const work = [
    html`<div id="list">${listed.length ? groupsHtml(listed, itemView) : html`<p class="empty">${sentenceHtml(emptyText(brief))}</p>`}</div>`,
    itemView.mayEdit &&
      html`<div id="add">${formHtml(
        editAddress(itemView, 'add'),
        'Add',
        html`<input id="add-text" name="text" aria-label="New item" placeholder="Add an item" maxlength="4000" autocomplete="off" required>`,
      )}</div>`,
    foldHtml('snoozed', 'Snoozed', rowsOf(folded.filter(isSnoozed))),
    foldHtml('finished', 'Finished', rowsOf(finished)),
    foldHtml(
      'asides',
      'Notes in the list',
      asides.map(({ lines }) => html`<li class="text">${lines.map(lineHtml)}</li>`),
    ),
    restHtml(itemView),
  ]
  const beside = [
    newsHtml(brief, now),
    revisionsHtml(brief, now),
    freshness.handoff &&
      html`<p class="more"><a href="${addressOf('/handoffs', { project })}">Earlier hand-offs</a></p>`,
  ]
  return html`${barHtml(view, { place: 'list', project })}<main data-project="${project}" data-handoff="${
    freshness.handoff?.id
  }" data-address="${listAddress(project, pinned)}">${headHtml(itemView, listed)}<div class="columns"><div id="work">${work}</div><div id="beside">${beside}</div></div></main>`
}
