/** Changing a list that stands: revisions, edits, corrections of its reading, and a judge's runs. */
import type { Caller } from '../../access/scopes.ts'
import type { Brief } from '../../brief/types.ts'
import { OndeckError } from '../../errors.ts'
import type { Correction } from '../../handoff/types.ts'
import { briefFor } from '../compose.ts'
import type { Context } from '../context.ts'
import { upgradeProject } from '../intake/upgrade.ts'
import { withinReach } from '../reach.ts'
import { listFor, type Viewer } from '../snapshot.ts'
import type { Snapshots } from '../snapshots.ts'
import { currentHandoffs, type HandoffRow, noHandoff } from '../tables/handoffs.ts'
import { failRun, startRun } from '../tables/judge-runs.ts'
import { loadProject } from '../tables/projects.ts'
import { attemptOf, madeBefore } from '../tables/revisions.ts'
import { loadReader, type Reader } from '../wrap-up.ts'
import { type Edit, type Edited, editedOf, requireComplete } from './edits.ts'
import { lookUp } from './look-up.ts'
import type { Proposal } from './proposal.ts'
import { saveEdit } from './save-edit.ts'
import { correctSections, openList, saveRevision } from './save-revision.ts'

export interface RunRequest {
  handoff: string
  judge: string
  timeoutMs: number
}

export interface Revising {
  revise(project: string, proposal: Proposal, caller: Caller): Promise<Brief>
  edit(project: string, edit: Edit, caller: Caller): Promise<Brief & { edited: Edited }>
  correct(project: string, correction: Correction, viewer: Viewer, caller: Caller): Promise<Brief>
  startRun(project: string, request: RunRequest): Promise<{ run: string | null; brief: Brief }>
  failRun(project: string, run: string, error: string): Promise<Brief>
}

export function createRevising(context: Context, snapshots: Snapshots): Revising {
  const { sql, now } = context

  async function upgradeAndLoadReader(project: string): Promise<Reader> {
    await upgradeProject(context, project)
    return loadReader()
  }

  const changeAs = <Result>(caller: Caller, project: string, work: () => Result): Result =>
    snapshots.change(project, () => withinReach(context, project, caller, work))

  const publish = async (project: string, handoff: string | undefined): Promise<Brief> =>
    briefFor(context, await snapshots.publish(project), { handoff })

  /** Refuses a call that was made for a hand-off that is no longer current. */
  function requireCurrent(project: string, id: string): HandoffRow {
    const current = currentHandoffs(sql, loadProject(sql, project))
    const row = current.find((candidate) => candidate.id === id)
    if (row) return row
    const heir = (current.find(({ replaces }) => replaces?.includes(id)) ?? current[0])?.id
    if (!heir) throw noHandoff(project)
    const message = `Hand-off ${id} is not the current one, ${heir} is. Read the brief again, and revise that.`
    throw new OndeckError('conflict', message, { handoff: heir })
  }

  return {
    async revise(project, proposal, caller) {
      const reader = await upgradeAndLoadReader(project)
      const { idempotency_key, ...content } = proposal
      const attempt = attemptOf(project, caller.name, idempotency_key, content)
      const revision = changeAs(caller, project, () => {
        if (madeBefore(sql, attempt)) return undefined
        const open = openList(context, project, requireCurrent(project, proposal.handoff))
        return saveRevision(context, reader, open, attempt, proposal, caller.name)
      })
      await lookUp(context, snapshots, { project, handoff: proposal.handoff, items: revision?.added ?? [] })
      return publish(project, proposal.handoff)
    },

    async edit(project, edit, caller) {
      requireComplete(edit)
      await upgradeProject(context, project)
      const reader = edit.text ? await loadReader() : undefined
      const saved = changeAs(caller, project, () => saveEdit(context, reader, project, edit, caller.name))
      const { handoff, changed } = saved
      await lookUp(context, snapshots, { project, handoff, items: saved.added })

      const composed = await snapshots.publish(project)
      const { op, branch, checkout } = edit
      const edited = briefFor(context, composed, { handoff, checkout })
      // A retry can arrive after the list that it changed was replaced, or was read again without its item.
      const brief = edited.freshness.handoff?.superseded ? briefFor(context, composed, { branch, checkout }) : edited
      const item = edited.items.find(({ id }) => id === saved.item)
      if (item) return { ...brief, edited: editedOf(edit, item, changed) }
      return { ...brief, edited: { op, item: saved.item, changed, message: 'That edit was made before.' } }
    },

    async correct(project, correction, viewer, caller) {
      const reader = await upgradeAndLoadReader(project)
      changeAs(caller, project, () => {
        const row = listFor(currentHandoffs(sql, loadProject(sql, project)), viewer)
        if (!row || row.standIn) throw noHandoff(project)
        correctSections(context, reader, row, [correction])
      })
      return briefFor(context, await snapshots.publish(project), viewer)
    },

    async startRun(project, { handoff, judge, timeoutMs }) {
      await upgradeProject(context, project)
      const run = snapshots.change(project, () =>
        startRun(sql, requireCurrent(project, handoff).id, judge, now(), timeoutMs),
      )
      return { run, brief: await publish(project, handoff) }
    },

    async failRun(project, run, error) {
      const { redact } = await upgradeAndLoadReader(project)
      const handoff = snapshots.change(project, () => failRun(sql, project, run, redact(error), now()))
      return publish(project, loadProject(sql, project).lists.includes(handoff ?? '') ? handoff : undefined)
    },
  }
}
