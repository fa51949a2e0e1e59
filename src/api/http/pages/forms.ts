/** Where a list's plain forms are posted. The guard has refused a post from another site before any of these runs. */
import type { Context } from 'hono'
import { itemAnchor } from '../../../brief/html/item.ts'
import { addressOf, listAddress } from '../../../brief/html/page.ts'
import { validate } from '../../operation.ts'
import { correctSection, editList } from '../../operations/edit.ts'
import { readBrief } from '../../operations/list.ts'
import { dismissList } from '../../operations/projects.ts'
import type { App } from '../auth.ts'
import { readForm } from '../body.ts'

/** A form's address says what it is about, and its body holds what was typed or chosen. */
async function formFields(c: Context): Promise<Record<string, string | undefined>> {
  return { ...c.req.query(), ...(await readForm(c.req.raw)) }
}

export function addForms(app: App): void {
  app.post('/edit', async (c) => {
    const { pinned, ...edit } = await formFields(c)
    const { project, version, edited, freshness } = await c.var.call(editList, validate(editList.input, edit))
    const handoff = pinned && freshness.handoff?.id
    const list = addressOf('/', { project, handoff, min_version: version, edited: edited.item })
    return c.redirect(edited.op === 'snooze' ? `${list}#snoozed` : `${list}#${itemAnchor(edited.item)}`, 303)
  })

  app.post('/section', async (c) => {
    const { project, handoff, pinned, section = '', on } = await formFields(c)
    // The operation finds its list by branch and checkout, so those of the list that the reader saw are looked up.
    const { freshness } = await c.var.call(readBrief, { project, handoff })
    const { branch, checkout } = freshness.handoff ?? {}
    const place = { branch: branch ?? undefined, checkout: checkout ?? undefined }
    const brief = await c.var.call(correctSection, { project, section, on: on === 'true', ...place })
    return c.redirect(listAddress(brief.project, pinned && brief.freshness.handoff?.id, brief.version), 303)
  })

  app.post('/dismiss', async (c) => {
    const { project, handoff = '', pinned } = await formFields(c)
    const brief = await c.var.call(dismissList, { project, handoff })
    return c.redirect(listAddress(brief.project, pinned, brief.version), 303)
  })
}
