/** The pages one step from a list: a project's hand-offs, and the rest of one of them. */
import { html } from 'hono/html'
import type { ParsedLine } from '../../handoff/markdown/lines.ts'
import { inert } from '../../text/terminal.ts'
import type { Brief, Rest } from '../types.ts'
import { NO_HANDOFF } from '../wording.ts'
import { addressOf, barHtml, formHtml, listAddress, type PageView } from './page.ts'
import { ageHtml, dateHtml, dottedHtml, type Html, lineHtml, sentenceHtml } from './text.ts'

interface Entry {
  id: string
  source: string
  at: string
  branch: string | null
  current: boolean
}

function pageHtml(project: string, title: string, content: Html, view: PageView, pinned?: string): Html {
  return html`${barHtml(view, { place: 'list', project })}<main class="narrow" data-project="${project}"><h1>${title}</h1><p class="aside"><a href="${listAddress(project, pinned)}">Back to the list of ${project}</a></p>${content}</main>`
}

/** `next` is the offset of the following page. */
export function handoffsHtml(project: string, handoffs: Entry[], next: number | undefined, view: PageView): Html {
  const rows = handoffs.map(({ id, source, at, branch, current }) => {
    const about = dottedHtml([inert(source), branch && `on ${inert(branch)}`, ageHtml(at, view.now)])
    return html`<li><p><a href="${listAddress(project, id)}"><b>${dateHtml(at)}</b></a> ${
      current && html`<span class="chip open">current</span>`
    }</p><p class="aside">${about}</p></li>`
  })
  const content = html`${rows.length ? html`<ul class="card handoffs">${rows}</ul>` : html`<p class="empty">${sentenceHtml(NO_HANDOFF)}</p>`}${
    next && html`<p class="more"><a href="${addressOf('/handoffs', { project, offset: next })}">Older</a></p>`
  }`
  return pageHtml(project, 'Hand-offs', content, view)
}

interface RestView extends PageView {
  pinned?: string
  /** Reads Markdown. The parser is loaded only for this page. */
  linesOf(markdown: string): ParsedLine[]
}

/** Only the store knows which GitHub holds a project's files, so a link to one shows its path here. */
function parsedLineHtml({ runs, ...line }: ParsedLine): Html {
  const spans = runs.flatMap((run) => (run.file && run.file !== run.text ? [run, ` (${run.file})`] : [run]))
  return lineHtml({ ...line, spans })
}

/** All of a hand-off that is not on its list, and buttons that take a section onto the list or off it. */
export function restHtml({ project, freshness }: Brief, { parts, sections }: Rest, view: RestView): Html {
  const { handoff } = freshness
  const mayCorrect = view.mayEdit && !handoff?.superseded
  const correction = (section: string, on: boolean): Html =>
    formHtml(
      addressOf('/section', { project, handoff: handoff?.id, pinned: view.pinned, section, on: String(on) }),
      on ? 'Put on the list' : 'Take off the list',
    )
  const taken = new Set(sections.flatMap(({ heading, taken }) => (taken && heading ? heading : [])))

  const left = parts.map(({ source, path, heading, markdown, may_hold_work }) => {
    const title = heading || source
    const hint = may_hold_work && html` <span class="chip waiting">may hold work</span>`
    return html`<li>${path.length > 0 && html`<p class="aside path">${inert(path.join(' › '))}</p>`}<div class="part"><h2>${inert(title)}${hint}</h2>${
      mayCorrect && heading && markdown && !taken.has(heading) && correction(heading, true)
    }</div><div class="text">${markdown && view.linesOf(markdown).map(parsedLineHtml)}</div></li>`
  })
  const listed = [...taken].map(
    (heading) => html`<li class="part"><p>${inert(heading)}</p>${correction(heading, false)}</li>`,
  )
  const content = html`<div id="parts">${
    left.length ? html`<ul class="card">${left}</ul>` : html`<p class="empty">All of the hand-off is on the list.</p>`
  }${mayCorrect && listed.length > 0 && html`<h2>Sections on the list</h2><ul class="card">${listed}</ul>`}</div>`
  return pageHtml(project, 'Rest of the hand-off', content, view, view.pinned)
}
