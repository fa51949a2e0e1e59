import { requireHistory } from '../../../access/authorize.ts'
import { barHtml } from '../../../brief/html/page.ts'
import type { App } from '../auth.ts'
import type { Pages } from './site.ts'

export function addHistoryPages(app: App, { site }: Pages): void {
  for (const name of ['history', 'log']) {
    app.get(`/${name}`, (c) => {
      requireHistory(c.var.caller)
      return site.page(c, name, barHtml({ place: 'history', projects: [] }))
    })
  }
}
