/** Changing a list that stands: revisions, edits, corrections of its reading, and a judge's runs. */
import { wordingOf } from '../brief/inherit.ts'
import { isOpen } from '../brief/state.ts'
import type { StoredRevision } from '../brief/stored.ts'
import type { Brief } from '../brief/types.ts'
import { OndeckError } from '../errors.ts'
import type { Correction } from '../handoff/types.ts'
import { briefFor, briefOf, projectWatch } from './compose.ts'
import type { Context } from './context.ts'
import { changeFor, type Edit, type Edited, editedOf, madeAt, requireComplete } from './edits.ts'
import { itemEdited, listEdited } from './follow.ts'
import { currentHandoffs, type HandoffRow } from './handoffs.ts'
import { saveStandIn } from './intake.ts'
import { failRun, startRun } from './judge-runs.ts'
import { findProject, loadProject } from './projects.ts'
import type { Proposal, ProposedChange } from './proposal.ts'
import { attemptOf, madeBefore } from './revisions.ts'
import { correctSections, keepJudgment, openList, saveRevision } from './save-revision.ts'
import { listFor, type Viewer } from './snapshot.ts'
import type { Snapshots } from './snapshots.ts'
import { upgradeProject } from './upgrade.ts'
import { loadReader, type Reader } from './wrap-up.ts'

/** How long an answer waits for GitHub to say what an added reference is. */
const LOOK_UP_MS = 3000

export interface RunRequest {
  handoff: string
  judge: string
  timeoutMs: number
}

export interface Revising {
  revise(project: string, proposal: Proposal, author: string): Promise<Brief>
  edit(project: string, edit: Edit, author: string): Promise<Brief & { edited: Edited }>
  correct(project: string, correction: Correction, viewer: Viewer): Promise<Brief>
  startRun(project: string, request: RunRequest): Promise<{ run: string | null; brief: Brief }>
  failRun(project: string, run: string, error: string): Promise<Brief>
}

const noHandoff = (project: string): OndeckError =>
  new OndeckError('not_found', `${project} has no hand-off to revise. Run \`ondeck wrapup\` first.`)

export function createRevising(context: Context, snapshots: Snapshots): Revising {
  const { sql, now, defer, deltas } = context

  async function prepare(project: string): Promise<Reader> {
    await upgradeProject(context, project)
    return loadReader()
  }

  const publish = async (project: string, handoff: string | undefined): Promise<Brief> =>
    briefFor(context, await snapshots.publish(project), { handoff })

  /** Refuses a call that was made for a hand-off that is no longer current. */
  function requireCurrent(project: string, id: string): HandoffRow {
    const stored = loadProject(sql, project)
    const current = currentHandoffs(sql, stored)
    const row = current.find((candidate) => candidate.id === id)
    if (row) return row
    const heir = (current.find(({ replaces }) => replaces?.includes(id)) ?? current[0])?.id
    if (!heir) throw noHandoff(project)
    const message = `Hand-off ${id} is not the current one, ${heir} is. Read the brief again, and revise that.`
    throw new OndeckError('conflict', message, { handoff: heir })
  }

  /** Asks GitHub about the references that a revision added. That it now knows them outdates no judgment. */
  async function lookUp(project: string, handoff: string, revision: StoredRevision | undefined): Promise<void> {
    if (!revision?.added.some(({ refs }) => refs.some((ref) => ref.includes('/')))) return
    const looking = (async () => {
      const judged = !(await publish(project, handoff)).freshness.judgment.outdated
      const added = new Set(revision.added.map(({ id }) => id))
      const otherRefs = (): string => {
        const { brief } = openList(context, project, requireCurrent(project, handoff))
        return JSON.stringify(brief.items.flatMap(({ id, refs }) => (added.has(id) ? [] : refs.map(stateOf))).sort())
      }
      const before = otherRefs()
      await deltas.sweep([projectWatch(context, loadProject(sql, project))])
      sql.transaction(() => {
        const isCurrent = loadProject(sql, project).lists.includes(handoff)
        if (judged && isCurrent && otherRefs() === before)
          keepJudgment(context, project, requireCurrent(project, handoff))
      })
      await snapshots.publish(project)
    })().catch(() => undefined)
    defer(looking)
    let timer: ReturnType<typeof setTimeout> | undefined
    await Promise.race([
      looking,
      new Promise((resolve) => {
        timer = setTimeout(resolve, LOOK_UP_MS)
      }),
    ])
    clearTimeout(timer)
  }

  /** Applies an edit in a transaction, and gives its list, its item, and the revision if it made one now. */
  function applyEdit(reader: Reader, project: string, edit: Edit, author: string) {
    const { idempotency_key, op, item: selector, text, until } = edit
    const attempt = attemptOf(project, author, idempotency_key, { op, selector, text, until })
    const before = madeBefore(sql, attempt)
    if (before) {
      const [change] = before.revision.changes
      return { handoff: before.handoff, item: change && 'item' in change ? change.item : '', changed: true }
    }

    if (op === 'add' && loadProject(sql, project).lists.length === 0) saveStandIn(context, reader, project, 'added')
    const row = listEdited(sql, loadProject(sql, project), edit)
    if (!row) throw noHandoff(project)
    const open = openList(context, project, row)
    const save = (change: ProposedChange): StoredRevision =>
      saveRevision(
        context,
        reader,
        open,
        attempt,
        { handoff: row.id, changes: [change], judgment: false },
        author,
        madeAt(edit, now()),
      )

    if (op === 'add') {
      const wording = wordingOf(reader.readAdded('', reader.redact(text ?? ''), open.reading))
      const same = open.brief.items.find((item) => isOpen(item) && wordingOf(item) === wording)
      if (same) return { handoff: row.id, item: same.id, changed: false }
      const revision = save({ op: 'add', text: text ?? '', reason: '' })
      return { handoff: row.id, item: revision.added[0]?.id ?? '', changed: true, revision }
    }
    const item = itemEdited(context, open.project, open.list, open.brief, edit)
    const change = changeFor({ ...edit, text: text && reader.redact(text) }, item, open.brief.items, now())
    if (change) save(change)
    return { handoff: row.id, item: item.id, changed: change !== undefined }
  }

  return {
    async revise(project, proposal, author) {
      const reader = await prepare(project)
      const { idempotency_key, ...content } = proposal
      const attempt = attemptOf(project, author, idempotency_key, content)
      const revision = snapshots.change(project, () => {
        if (madeBefore(sql, attempt)) return undefined
        const open = openList(context, project, requireCurrent(project, proposal.handoff))
        return saveRevision(context, reader, open, attempt, proposal, author)
      })
      await lookUp(project, proposal.handoff, revision)
      return publish(project, proposal.handoff)
    },

    async edit(project, edit, author) {
      requireComplete(edit)
      const reader = await prepare(project)
      const {
        handoff,
        item: id,
        changed,
        revision,
      } = snapshots.change(project, () => applyEdit(reader, project, edit, author))
      await lookUp(project, handoff, revision)
      const composed = await snapshots.publish(project)
      const { branch, checkout } = edit
      const edited = briefFor(context, composed, { handoff, checkout })
      const item = edited.items.find((candidate) => candidate.id === id)
      const brief = edited.freshness.handoff?.superseded ? briefFor(context, composed, { branch, checkout }) : edited
      const unseen: Edited = { op: edit.op, item: id, changed, message: 'That edit was made before.' }
      return { ...brief, edited: item ? editedOf(edit, item, changed) : unseen }
    },

    async correct(project, correction, viewer) {
      const reader = await prepare(project)
      snapshots.change(project, () => {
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
      if (!findProject(sql, project)) return briefOf(context, loadProject(sql, project), undefined)
      const { redact } = await prepare(project)
      const handoff = snapshots.change(project, () => failRun(sql, project, run, redact(error), now()))
      return publish(project, loadProject(sql, project).lists.includes(handoff ?? '') ? handoff : undefined)
    },
  }
}

const stateOf = ({ ref, state, signals, closed_at, commented_at, board }: Brief['dropped'][number]): string =>
  JSON.stringify([ref, state, signals, closed_at, commented_at, board])
