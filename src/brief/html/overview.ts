/** Every project on one page, with what needs attention first. */
import { html } from 'hono/html'
import { count } from '../../text/phrases.ts'
import { inert } from '../../text/terminal.ts'
import type { ProjectSummary } from '../types.ts'
import { shortName } from '../wording.ts'
import { barHtml, listAddress, type PageView } from './page.ts'
import { ageHtml, dottedHtml, type Html } from './text.ts'

const ITEMS_SHOWN = 2
const REFS_SHOWN = 4

function projectHtml(summary: ProjectSummary, now: number): Html {
  const { project, example, at, top, open, snoozed, ready, check, due, others, running } = summary
  const chip = (tone: string, text: string | false | 0 | undefined): Html | false =>
    Boolean(text) && html`<span class="chip ${tone}">${text}</span>`
  const named = (label: string, refs: string[]): string | false => {
    const names = refs.slice(0, REFS_SHOWN).map((ref) => shortName(ref, project))
    const more = refs.length - names.length
    return refs.length > 0 && `${label}: ${names.join(', ')}${more ? ` and ${more} more` : ''}`
  }
  const [readyShown, dueShown] = [ready.slice(0, ITEMS_SHOWN), due.slice(0, ITEMS_SHOWN)]
  const chips = [
    chip('ready', ready.length > ITEMS_SHOWN && `${ready.length - ITEMS_SHOWN} more ready`),
    chip('alert', due.length > ITEMS_SHOWN && `${due.length - ITEMS_SHOWN} more due`),
    chip('alert', named('CI failed', summary.ci_failed)),
    chip('alert', named('changes requested', summary.changes_requested)),
    chip('waiting', check && `${check} to check`),
    chip('open', running && `${count(running, 'session')} running`),
  ].filter(Boolean)
  const counts = dottedHtml([
    at ? `${open} open` : 'no hand-off',
    snoozed && `${snoozed} snoozed`,
    at && ageHtml(at, now),
  ])
  const lines = [
    top && ![...readyShown, ...dueShown].includes(top) && html`<p class="top">${inert(top)}</p>`,
    readyShown.map((text) => html`<p class="top">${chip('ready', 'Ready')} ${inert(text)}</p>`),
    dueShown.map((text) => html`<p class="top">${chip('alert', 'Due')} ${inert(text)}</p>`),
    chips.length > 0 && html`<p class="facts">${chips}</p>`,
    others.map(
      (other) =>
        html`<p class="aside"><a href="${listAddress(project, other.handoff)}">${
          other.branch ? `List on ${inert(other.branch)}` : 'Another list'
        }</a> ${other.open} open, ${ageHtml(other.at, now)}</p>`,
    ),
  ]
  return html`<li class="project" id="project-${project}"><div class="heading"><h2><a href="${listAddress(project)}">${project}</a></h2>${chip(
    'example',
    example && 'made up',
  )}<span class="aside">${counts}</span></div>${lines}</li>`
}

export const overviewHtml = (overview: ProjectSummary[], view: PageView): Html =>
  html`${barHtml(view, { place: 'projects' })}<main data-address="/" data-overview><h1>Projects</h1><ul class="projects">${overview.map(
    (summary) => projectHtml(summary, view.now),
  )}</ul></main>`
