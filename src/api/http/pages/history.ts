import { requireHistory } from '../../../access/authorize.ts'
import { barHtml } from '../../../brief/html/page.ts'
import type { App } from '../auth.ts'
import { type Pages, viewOf } from './site.ts'

export function addHistoryPages(app: App, pages: Pages): void {
  for (const name of ['history', 'log']) {
    app.get(`/${name}`, (c) => {
      requireHistory(c.var.caller)
      return pages.site.page(
        c,
        name,
        barHtml(viewOf(c, pages), {
          place: 'history',
          project: c.req.query('project') ?? c.req.query('current_project'),
        }),
      )
    })
  }
}
