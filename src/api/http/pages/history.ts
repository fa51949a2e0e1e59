/** The pages that search and show sessions. Their scripts fetch the data, so the function adds only the bar. */
import { requireHistory } from '../../../access/authorize.ts'
import { addressOf, barHtml } from '../../../brief/html/page.ts'
import type { Item } from '../../../brief/types.ts'
import { firstLine } from '../../../brief/wording.ts'
import { OndeckError } from '../../../errors.ts'
import type { App } from '../auth.ts'
import { type PageServices, viewOf } from './site.ts'

const MOST_SEARCHED = { refs: 20, words: 12, characters: 300 }

/**
 * A search for the sessions that name the item's references. Its words are searched where it has no reference, and
 * are offered where no session names one.
 */
function searchAddress(item: Item, project: string): string {
  const refs = item.refs.map(({ ref }) => ref).filter((ref) => /\/.*#\d+$/.test(ref))
  const firstWords = firstLine(item).replaceAll('"', '').split(/\s+/, MOST_SEARCHED.words)
  const words = firstWords.join(' ').slice(0, MOST_SEARCHED.characters)
  if (refs.length === 0) return addressOf('/history', { q: words, project })
  return addressOf('/history', { ref: refs.slice(0, MOST_SEARCHED.refs).join(), words, current_project: project })
}

export function addHistoryPages(app: App, pages: PageServices): void {
  for (const name of ['history', 'log']) {
    app.get(`/${name}`, (c) => {
      requireHistory(c.var.caller)
      const project = c.req.query('project') ?? c.req.query('current_project')
      return pages.site.page(c, name, barHtml(viewOf(c, pages), { place: 'history', project }))
    })
  }

  // An item links here by its id. With the search itself in each link, a long list would be a tenth heavier.
  app.get('/sessions', async (c) => {
    requireHistory(c.var.caller)
    const { project, handoff, item: id } = c.req.query()
    const brief = await pages.edge.brief({ project, handoff, fresh: true }, c.var.caller)
    const item = brief.items.find((listed) => listed.id === id)
    if (!item) throw new OndeckError('not_found', 'That item is no longer on the list.')
    return c.redirect(searchAddress(item, brief.project))
  })
}
