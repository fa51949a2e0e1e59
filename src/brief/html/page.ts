/** What all pages share: their addresses, the bar at the top, and who is looking. */
import { html } from 'hono/html'
import { NO_HANDOFF } from '../wording.ts'
import { type Html, sentenceHtml } from './text.ts'

/** The build and the function each put their content between these two comments. */
export const SLOT_START = '<!--ondeck-->'
export const SLOT_END = '<!--/ondeck-->'

/** The most items whose ids an open page sends with a poll, which keeps that header within what proxies allow. */
export const MOST_SHOWN = 300

/** When a page is made, and what its reader's token allows. */
export interface PageView {
  now: number
  /** For the menu. */
  projects: string[]
  mayEdit?: boolean
  mayDismiss?: boolean
  mayReadHistory?: boolean
}

/** @example addressOf('/rest', { project: 'acme/web', handoff: undefined }) // '/rest?project=acme%2Fweb' */
export function addressOf(path: string, fields: Record<string, string | number | null | undefined>): string {
  const given = Object.entries(fields).flatMap(([name, value]) => (value ? [[name, String(value)]] : []))
  return given.length ? `${path}?${new URLSearchParams(given)}` : path
}

/** After a write, `version` keeps an older snapshot from being shown. */
export const listAddress = (project: string, handoff?: string | null, version?: number): string =>
  addressOf('/', { project, handoff, min_version: version })

export const noticeHtml = (text: string): Html =>
  html`<aside class="notice" aria-label="Notice"><p role="alert">${text}</p></aside>`

/** A button that posts a plain form. `fields` are shown before it. */
export const formHtml = (action: string, button: string, fields?: Html): Html =>
  html`<form method="post" action="${action}">${fields}<button>${button}</button></form>`

interface Place {
  place: 'list' | 'history' | 'projects'
  /** The project that the tabs lead to. */
  project?: string
}

export function barHtml({ projects, mayReadHistory }: PageView, { place, project }: Place): Html {
  const others = projects.filter((name) => name !== project)
  const tab = (name: Place['place'], address: string, label: string): Html =>
    html`<a id="tab-${name}" href="${address}" aria-current="${name === place ? 'page' : 'false'}">${label}</a>`
  const first =
    place === 'projects' ? tab('projects', '/', 'Projects') : tab('list', addressOf('/', { project }), 'List')
  const switcher =
    others.length > 0 &&
    html`<div class="switcher">${projects.length > 1 && html`<a href="/">All projects</a>`}${others.map(
      (name) => html`<a href="${listAddress(name)}">${name}</a>`,
    )}</div>`
  const signOut = html`<details id="sign-out"><summary>Sign out…</summary><p class="aside">This erases the lists on this device, and any edit that is not sent yet.</p>${formHtml('/sign-out', 'Sign out')}</details>`
  return html`<header class="bar"><a class="brand" href="/">ondeck</a><nav aria-label="Site">${first}${
    mayReadHistory && tab('history', addressOf('/history', { current_project: project }), 'History')
  }<details class="menu popup" id="menu"><summary>More</summary><div>${switcher}${signOut}</div></details></nav></header>`
}

/** The page of a server that has no project yet. It turns into the first one's list. */
export const welcomeHtml = (view: PageView): Html =>
  html`${barHtml(view, { place: 'list' })}<main data-address="/"><h1>Nothing on deck</h1><p class="empty">${sentenceHtml(NO_HANDOFF)}</p></main>`

export function unknownProjectHtml(project: string, view: PageView): Html {
  const rows = view.projects.map((name) => html`<li><a href="${listAddress(name)}">${name}</a></li>`)
  return html`${barHtml(view, { place: 'list' })}<main class="narrow"><h1>No such project</h1><p class="empty">There is no project called <b>${project}</b>. Check its spelling, or run <code>ondeck wrapup</code> in its folder to add it.</p>${
    rows.length > 0 && html`<h2>Your projects</h2><ul class="card">${rows}</ul>`
  }</main>`
}
