import { html } from 'hono/html'
import { NO_HANDOFF } from '../wording.ts'
import type { Html } from './item.ts'

/** The build and the function each put their content between these two comments. */
export const SLOT_START = '<!--ondeck-->'
export const SLOT_END = '<!--/ondeck-->'

export const projectAddress = (project: string, path = '/'): string => `${path}?project=${encodeURIComponent(project)}`

export const noticeHtml = (text: string): Html =>
  html`<aside class="notice" aria-label="Notice"><p role="alert">${text}</p></aside>`

export function barHtml({
  place,
  project,
  projects,
}: {
  place: 'list' | 'history'
  project?: string
  projects: string[]
}): Html {
  const others = projects.filter((name) => name !== project)
  const tab = (name: typeof place, address: string, label: string): Html =>
    html`<a href="${address}" aria-current="${name === place ? 'page' : 'false'}">${label}</a>`
  return html`<header class="bar"><span class="brand">ondeck</span><nav aria-label="Site">${tab('list', project ? projectAddress(project) : '/', 'List')}${tab(
    'history',
    '/history',
    'History',
  )}<details class="menu" id="menu"><summary>${others.length ? 'Projects' : 'More'}</summary><div>${others.map(
    (name) => html`<a href="${projectAddress(name)}">${name}</a>`,
  )}<form method="post" action="/sign-out"><button>Sign out</button></form></div></details></nav></header>`
}

/** Sets `code` spans of one of ondeck's own sentences as code. */
export const sentenceHtml = (text: string): Html =>
  html`${text.split('`').map((part, index) => (index % 2 ? html`<code>${part}</code>` : part))}`

export const welcomeHtml = (): Html =>
  html`${barHtml({ place: 'list', projects: [] })}<main><h1>Nothing on deck</h1><p class="empty">${sentenceHtml(NO_HANDOFF)}</p></main>`

/** The page for someone who is not signed in. `code` comes from a pairing link; `failure` replaces the form. */
export function signInHtml({ code, problem, failure }: { code?: string; problem?: string; failure?: string }): Html {
  if (failure)
    return html`<h1>That did not work</h1><p role="alert">${sentenceHtml(failure)}</p><p><a href="/">Back to the list</a></p>`
  const field = code
    ? html`<p>This browser will be able to read your lists and session history, and to change nothing.</p><input type="hidden" name="code" value="${code}">`
    : html`<p>Run <code>ondeck pair</code> on your computer, then scan its QR code or paste its link here.</p><label for="code">Pairing link</label><input id="code" name="code" required autocomplete="off">`
  return html`<h1>Sign in to ondeck</h1>${problem && html`<p class="problem" role="alert">${sentenceHtml(problem)}</p>`}<form method="post" action="/pair">${field}<button class="primary">Sign in</button></form>`
}
