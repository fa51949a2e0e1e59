/** Reading a project's lists, and replacing them. Each write is committed before it is published or answered. */
import { type Caller, OWNER } from '../access/scopes.ts'
import { draftMarkdown } from '../brief/markdown.ts'
import { byAttention } from '../brief/overview.ts'
import type { Brief, ProjectSummary, Rest } from '../brief/types.ts'
import { OndeckError } from '../errors.ts'
import type { Comment } from '../github/types.ts'
import { iso } from '../text/phrases.ts'
import { briefFor, type Composed, composeProject } from './compose.ts'
import { type Context, ifWritable } from './context.ts'
import { EXAMPLE_AGE_MS } from './example.ts'
import { parseStored } from './intake/reread.ts'
import { saveWrapUp } from './intake/save-handoff.ts'
import { type SinceRequest, saveSince } from './intake/save-since.ts'
import { listsContinuedBy } from './intake/succession.ts'
import { upgradeForReading, upgradeProject } from './intake/upgrade.ts'
import { withinReach } from './reach.ts'
import { EXAMPLE_PROJECT } from './settings.ts'
import { type BriefQuery, listFor, type Viewer } from './snapshot.ts'
import type { Snapshots } from './snapshots.ts'
import { recordDraft } from './tables/drafts.ts'
import { currentHandoffs, findHandoff, listHandoffs, requireHandoff } from './tables/handoffs.ts'
import { allProjects, loadProject, onlyProject, type Project, UP_TO_DATE, updateProject } from './tables/projects.ts'
import type { Upkeep } from './upkeep.ts'
import { loadReader, type WrapUp } from './wrap-up.ts'

/** `published` is the id that a hand-off was kept under; the brief's is another where a newer one stands. */
export type Published = Brief & { published: string }

export interface DraftRequest extends Viewer {
  take_over?: string[]
  target?: string
}

/** Which projects a caller may see. */
type Visible = (project: string) => boolean

export interface Lists {
  projects(visible: Visible): string[]
  /** The project that a call means: the one that it names, else the only one. */
  meant(named: string | undefined, visible: Visible): string
  /** Whether the project's list, or this hand-off, is a session's to-dos, which not every token may read. */
  isFromSession(project: string, handoff?: string): boolean
  overview(visible: Visible): Promise<ProjectSummary[]>
  /** Enough to tell whether a brief that was read earlier still holds. */
  version(project: string): { version: number; checked: string | null }
  brief(project: string, query?: BriefQuery): Promise<Brief>
  rest(project: string, query: BriefQuery & { section?: string }): Promise<Rest>
  handoffs(project: string, limit: number, offset: number): HandoffEntry[]
  /** With `record`, the wrap-up that follows ends the lists that were taken over. */
  draft(project: string, request: DraftRequest, record: boolean): Promise<string>
  wrapUp(wrapUp: WrapUp, caller: Caller): Promise<Published>
  /** Publishes the example's hand-off, unless a real project has its name. */
  publishExample(markdown: string): Promise<Brief>
  /** Ends a list, named by its hand-off's id or its branch. */
  dismiss(project: string, handoff: string, viewer: Viewer): Promise<Brief>
  reportSince(project: string, request: SinceRequest, caller: Caller): Promise<Brief>
  /** What was said since the hand-off on the references that it carries. */
  comments(project: string, query: BriefQuery): Promise<Comment[]>
}

export interface HandoffEntry {
  id: string
  source: string
  at: string
  branch: string | null
  current: boolean
}

export function createLists(context: Context, snapshots: Snapshots, upkeep: Upkeep): Lists {
  const { sql, now, defer, deltas, sweepOnHandoff } = context
  const visibleProjects = (visible: Visible): Project[] => allProjects(sql).filter(({ project }) => visible(project))

  const upgrade = (project: string): Promise<void> => upgradeForReading(context, snapshots, project)

  async function compose(project: string): Promise<Composed> {
    await upgrade(project)
    return composeProject(context, project)
  }
  const brief = async (project: string, query: BriefQuery = {}): Promise<Brief> =>
    briefFor(context, await compose(project), query)

  async function wrapUp(given: WrapUp, caller = OWNER): Promise<Published> {
    const { project, branch, checkout } = given
    await upgradeProject(context, project)
    const reader = await loadReader()
    const save = (): string => saveWrapUp(context, reader, given)
    const published = snapshots.change(project, () => withinReach(context, project, caller, save, (id) => id))
    const composed = await snapshots.publish(project)
    if (sweepOnHandoff) defer(upkeep.refresh(project))
    return { ...briefFor(context, composed, { branch, checkout }), published }
  }

  return {
    brief,
    wrapUp,
    projects: (visible) => visibleProjects(visible).map(({ project }) => project),
    meant: (named, visible) => named ?? onlyProject(visibleProjects(visible)),

    isFromSession(project, handoff) {
      const named = handoff ? findHandoff(sql, project, handoff) : undefined
      return [named, ...currentHandoffs(sql, loadProject(sql, project))].some((row) => row?.standIn === 'todos')
    },

    async overview(visible) {
      const projects = visibleProjects(visible)
      const outdated = projects.filter(({ upgraded }) => upgraded !== UP_TO_DATE)
      for (const { project } of outdated) await upgrade(project)
      return (outdated.length ? visibleProjects(visible) : projects).map(snapshots.summaryOf).sort(byAttention)
    },

    version(name) {
      const project = loadProject(sql, name)
      return { version: project.version, checked: snapshots.sweptAt(project) }
    },

    async rest(name, query) {
      await upgrade(name)
      const reader = await loadReader()
      const project = loadProject(sql, name)
      const row = query.handoff
        ? requireHandoff(sql, name, query.handoff)
        : listFor(currentHandoffs(sql, project), query)
      if (!row || row.standIn) return { project: name, handoff: null, parts: [], sections: [] }
      const { rest, sections } = parseStored(context, reader, project, row)
      const wanted = query.section && reader.findSection(sections, query.section)
      const parts = rest
        .filter(({ heading, path }) => !wanted || [...path, heading].includes(wanted))
        .map(({ mayHoldWork, ...part }) => ({ ...part, may_hold_work: mayHoldWork }))
      return { project: name, handoff: row.id, parts, sections }
    },

    handoffs(project, limit, offset) {
      const { lists } = loadProject(sql, project)
      const rows = listHandoffs(sql, project, limit, offset)
      return rows.map(({ id, source, at, branch = null }) => ({ id, source, at, branch, current: lists.includes(id) }))
    },

    async draft(project, { branch, checkout, take_over = [], target }, record) {
      const composed = await compose(project)
      const viewer = { branch, checkout }
      const shown = briefFor(context, composed, viewer)
      // The next hand-off ends every list that it continues, so the draft must offer the items of them all.
      const continued = listsContinuedBy(composed.lists, viewer).map(({ handoff }) => handoff)
      const takesOver = composed.lists.map(({ handoff }) => handoff).filter((id) => take_over.includes(id))
      const ending = new Set([...continued, ...takesOver])
      const shownId = shown.freshness.handoff?.id
      const borrowed = shownId !== undefined && !ending.has(shownId)
      const takenOver = [...ending]
        .filter((id) => id !== shownId)
        .map((handoff) => briefFor(context, composed, { handoff }))

      const time = now()
      if (record && shownId) {
        await ifWritable(() =>
          sql.transaction(() => recordDraft(sql, project, { ...viewer, at: iso(time), takesOver })),
        )
      }
      return draftMarkdown(shown, time, { target, takenOver, borrowed })
    },

    async publishExample(markdown) {
      const { lists, settings } = loadProject(sql, EXAMPLE_PROJECT)
      if (lists.length > 0 && !settings.example) return brief(EXAMPLE_PROJECT)
      const at = iso(now() - EXAMPLE_AGE_MS)
      return wrapUp({
        project: EXAMPLE_PROJECT,
        source: 'the example hand-off',
        markdown,
        at,
        settings: { example: true },
      })
    },

    async dismiss(project, named, viewer) {
      await upgradeProject(context, project)
      snapshots.change(project, () => {
        const current = currentHandoffs(sql, loadProject(sql, project))
        const ended = current.find(({ branch }) => branch === named) ?? requireHandoff(sql, project, named)
        const lists = current.map(({ id }) => id).filter((id) => id !== ended.id)
        if (lists.length === 0) {
          const advice = 'A new hand-off replaces it, and `ondeck forget` erases it.'
          throw new OndeckError('invalid', `${named} is the only list of ${project}. ${advice}`)
        }
        updateProject(sql, project, { lists })
      })
      return briefFor(context, await snapshots.publish(project), viewer)
    },

    async reportSince(project, request, caller) {
      await upgradeProject(context, project)
      const viewer = { branch: request.branch, checkout: request.checkout }
      const needsPublishing = saveSince(context, snapshots, await loadReader(), project, request, caller)
      return needsPublishing ? briefFor(context, await snapshots.publish(project), viewer) : brief(project, viewer)
    },

    async comments(project, query) {
      const { items, freshness } = await brief(project, query)
      const discussed = items.flatMap(({ refs }) => refs.filter(({ signals }) => signals.includes('new_comments')))
      if (!freshness.handoff || !discussed.length) return []
      return deltas.comments([...new Set(discussed.map(({ ref }) => ref))], freshness.handoff.at)
    },
  }
}
