/** Where a list's plain forms are posted. The guard has refused a post from another site before any of these runs. */
import type { Context } from 'hono'
import { itemAnchor } from '../../../brief/html/item.ts'
import { addressOf, listAddress } from '../../../brief/html/page.ts'
import { validate } from '../../operation.ts'
import { correctSection, editList } from '../../operations/edit.ts'
import { dismissList, readBrief } from '../../operations/list.ts'
import type { App } from '../auth.ts'
import { readBodyText } from '../body.ts'

const FORM_BYTES = 64 * 1024

/** A form's address says what it is about, and its body holds what was typed or chosen. */
async function fieldsOf(c: Context): Promise<Record<string, string | undefined>> {
  const typed = new URLSearchParams(await readBodyText(c.req.raw, FORM_BYTES))
  return { ...c.req.query(), ...Object.fromEntries(typed) }
}

export function addForms(app: App): void {
  app.post('/edit', async (c) => {
    const { pinned, ...edit } = await fieldsOf(c)
    const { project, version, edited, freshness } = await c.var.call(editList, validate(editList.input, edit))
    const handoff = pinned && freshness.handoff?.id
    const list = addressOf('/', { project, handoff, min_version: version, edited: edited.item })
    return c.redirect(edited.op === 'snooze' ? `${list}#snoozed` : `${list}#${itemAnchor(edited.item)}`, 303)
  })

  app.post('/section', async (c) => {
    const { project, handoff, pinned, section = '', on } = await fieldsOf(c)
    const { branch, checkout } = (await c.var.call(readBrief, { project, handoff })).freshness.handoff ?? {}
    const place = { branch: branch ?? undefined, checkout: checkout ?? undefined }
    const brief = await c.var.call(correctSection, { project, section, on: on === 'true', ...place })
    return c.redirect(listAddress(brief.project, pinned && brief.freshness.handoff?.id, brief.version), 303)
  })

  app.post('/dismiss', async (c) => {
    const { project, handoff = '', pinned } = await fieldsOf(c)
    const brief = await c.var.call(dismissList, { project, handoff })
    return c.redirect(listAddress(brief.project, pinned, brief.version), 303)
  })
}
