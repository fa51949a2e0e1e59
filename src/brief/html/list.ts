import { html } from 'hono/html'
import { inert } from '../../text/terminal.ts'
import { type Fact, factsOf } from '../freshness.ts'
import type { Brief, Item, News } from '../types.ts'
import { NO_HANDOFF, newsHeading, remarksOf, shortName } from '../wording.ts'
import { ageHtml, type Html, itemHtml, linkHtml } from './item.ts'
import { barHtml, projectAddress, sentenceHtml } from './page.ts'

export interface HtmlView {
  now: number
  /** For the switcher. */
  projects: string[]
}

const NEWS_SHOWN = 8

const factHtml = ({ label, text, at, after, tone }: Fact, now: number): Html =>
  html`<div class="${tone}"><dt>${label}</dt><dd>${text} ${at && ageHtml(at, now)}${after}</dd></div>`

function groupsHtml(items: Item[], brief: Brief, now: number): Html[] {
  const groups: { name: string; items: Item[] }[] = []
  for (const item of items) {
    const last = groups.at(-1)
    if (last?.name === item.group) last.items.push(item)
    else groups.push({ name: item.group, items: [item] })
  }
  return groups.map(
    (group) =>
      html`<section><h2>${inert(group.name) || 'Next'}</h2><ul class="card">${group.items.map((item) => itemHtml(item, brief, now))}</ul></section>`,
  )
}

function newsHtml(brief: Brief, now: number): Html {
  const rows = (news: News[]): Html =>
    html`<ul class="card">${news.map(({ ref, event, title, url, at }) => {
      const name = html`<b>${shortName(ref, brief.project)}</b> ${inert(title)}`
      return html`<li class="news"><p>${linkHtml(url, name)}</p><p class="facts"><span class="chip ${event}">${event}</span><span class="aside">${ageHtml(at, now)}</span></p></li>`
    })}</ul>`
  const rest = brief.new.slice(NEWS_SHOWN)
  return html`<section id="new"><h2>${newsHeading(brief)} <span class="count">${brief.new.length}</span></h2>${rows(brief.new.slice(0, NEWS_SHOWN))}${
    rest.length > 0 && html`<details id="more-new"><summary>${rest.length} more</summary>${rows(rest)}</details>`
  }</section>`
}

function revisionsHtml({ revisions }: Brief, now: number): Html | false {
  const rows = revisions
    .filter(({ summary }) => summary)
    .map(
      ({ summary, author, at }) =>
        html`<li class="news"><p>${inert(summary)}</p><p class="aside">${author}, ${ageHtml(at, now)}</p></li>`,
    )
  return rows.length > 0 && html`<section><h2>Revisions</h2><ul class="card">${rows.reverse()}</ul></section>`
}

/** The list, as both `astro build` and the function show it. */
export function listHtml(brief: Brief, { now, projects }: HtmlView): Html {
  const { project, freshness } = brief
  const open = brief.items.filter(({ state }) => state === 'open')
  const finished = ['struck', 'done'].flatMap((kind) => brief.items.filter(({ state }) => state === kind))
  const status = freshness.provisional ? 'provisional' : 'final'
  const remarks = [freshness.fallback ?? [], remarksOf(brief)].flat()
  const empty = freshness.handoff
    ? !open.length && 'Nothing is open. The next `ondeck wrapup` starts a new list.'
    : NO_HANDOFF
  const tally = [
    html`<b>${open.length}</b> open`,
    finished.length > 0 && html` · <a href="#finished"><b>${finished.length}</b> finished</a>`,
    brief.new.length > 0 && html` · <a href="#new"><b>${brief.new.length}</b> new</a>`,
  ]

  return html`${barHtml({ place: 'list', project, projects })}<main data-project="${project}"><div class="head"><h1>${project}</h1><p class="tally">${tally} <span class="status ${status}">${status}</span></p><dl class="freshness">${factsOf(
    freshness,
  ).map((fact) =>
    factHtml(fact, now),
  )}</dl>${remarks.map((remark) => html`<p class="remark">${sentenceHtml(inert(remark))}</p>`)}</div><div class="columns"><div>${
    empty && html`<p class="empty">${sentenceHtml(empty)}</p>`
  }${groupsHtml(open, brief, now)}${
    finished.length > 0 &&
    html`<details id="finished"><summary>Finished <span class="count">${finished.length}</span></summary><ul class="card">${finished.map((item) => itemHtml(item, brief, now))}</ul></details>`
  }</div><div>${revisionsHtml(brief, now)}${brief.new.length > 0 && newsHtml(brief, now)}${
    freshness.handoff &&
    html`<p class="more"><a href="${projectAddress(project, '/handoffs')}">Earlier hand-offs</a></p>`
  }</div></div></main>`
}

/** A project's hand-offs. `next` is the offset of the following page. */
export function earlierHtml(
  project: string,
  handoffs: { id: string; source: string; at: string }[],
  next: number | undefined,
  { now, projects }: HtmlView,
): Html {
  const rows = handoffs.map(
    ({ id, source, at }) =>
      html`<li class="news"><p><a href="${projectAddress(project)}&amp;handoff=${id}"><b>${at.slice(0, 16).replace('T', ' ')} UTC</b> ${inert(source)}</a></p><p class="aside">${ageHtml(at, now)}</p></li>`,
  )
  return html`${barHtml({ place: 'list', project, projects })}<main class="narrow"><h1>${project}</h1><h2>Hand-offs</h2>${
    rows.length ? html`<ul class="card">${rows}</ul>` : html`<p class="empty">${sentenceHtml(NO_HANDOFF)}</p>`
  }${next && html`<p class="more"><a href="${projectAddress(project, '/handoffs')}&amp;offset=${next}">Older</a></p>`}</main>`
}
