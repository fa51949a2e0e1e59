/** Every project at a glance. */
import { ago, compare, count, shortened } from '../text/phrases.ts'
import { type Look, oneLine, type Style } from '../text/terminal.ts'
import { isActive, isDue, isOpen, isSnoozed } from './state.ts'
import type { Brief, OtherList, ProjectSummary, Signal } from './types.ts'
import { headline, shortName } from './wording.ts'

const LONGEST_LINE = 120
/** Keeps a summary small, however long the lists are. */
const MOST_NAMED = 50

export function otherListOf({ freshness: { handoff }, items }: Brief): OtherList[] {
  if (!handoff) return []
  const { id, branch, checkout, at } = handoff
  return [{ handoff: id, branch, checkout, open: items.filter(isOpen).length, at }]
}

/** Sums up a project's current briefs, which stand newest first and have been through `asOf`. */
export function summaryOf(project: string, briefs: Brief[]): ProjectSummary {
  const [newest, ...older] = briefs
  const items = briefs.flatMap((brief) => brief.items)
  const active = items.filter(isActive)
  const top = newest?.items.find(isActive) ?? active[0]
  const ready = active.filter(({ cue }) => cue === 'ready').slice(0, MOST_NAMED)
  const signalling = (signal: Signal): string[] => {
    const refs = active.flatMap((item) => item.refs).filter(({ signals }) => signals.includes(signal))
    return [...new Set(refs.map(({ ref }) => ref))].slice(0, MOST_NAMED)
  }
  return {
    project,
    example: newest?.example,
    at: newest?.freshness.handoff?.at ?? null,
    top: top ? headline(top, LONGEST_LINE) : null,
    open: items.filter(isOpen).length,
    snoozed: items.filter(isSnoozed).length,
    ready: ready.map((item) => headline(item, LONGEST_LINE)),
    check: active.filter(({ cue }) => cue === 'check').length,
    due: items.filter(isDue).length,
    ci_failed: signalling('ci_failed'),
    changes_requested: signalling('changes_requested'),
    others: older.flatMap(otherListOf).filter(({ open }) => open > 0),
  }
}

function urgencyOf({
  example,
  ready,
  ci_failed,
  changes_requested,
  due,
  check,
  open,
  snoozed,
}: ProjectSummary): number {
  if (example) return 0
  if (ready.length || ci_failed.length || changes_requested.length || due) return 4
  if (check) return 3
  return open > snoozed ? 2 : 1
}

/** What needs attention first; among equals, the newest hand-off. An example comes last. */
export const byAttention = (a: ProjectSummary, b: ProjectSummary): number =>
  urgencyOf(b) - urgencyOf(a) || compare(b.at ?? '', a.at ?? '') || compare(a.project, b.project)

/** Adds what history knows: by project, how many sessions are running. */
export const withRunning = (overview: ProjectSummary[], running: Record<string, number>): ProjectSummary[] =>
  overview.map((summary) => ({
    ...summary,
    running: Object.hasOwn(running, summary.project) ? running[summary.project] : 0,
  }))

function summaryText(summary: ProjectSummary, style: Style, now: number): string {
  const { project, example, at, top, open, snoozed, ready, check, due, others, running } = summary
  const names = (refs: string[]): string => refs.map((ref) => shortName(ref, project)).join(', ')
  const counts = [
    example && 'an example',
    at ? `${open} open` : 'no hand-off',
    snoozed && `${snoozed} snoozed`,
    check && `${check} to check`,
    running && `${count(running, 'session')} running`,
    at && ago(at, now),
  ]
  const branches = others.map((other) => `${other.branch ?? 'no branch'} (${other.open} open)`)
  const lines: [text: string | false | null, look?: Look][] = [
    [top && `next: ${top}`],
    ...ready.slice(0, 3).map((text): [string, Look] => [`ready: ${text}`, 'green']),
    [ready.length > 3 && `ready: ${ready.length - 3} more`, 'green'],
    [summary.ci_failed.length > 0 && `CI failed: ${names(summary.ci_failed)}`, 'red'],
    [summary.changes_requested.length > 0 && `changes requested: ${names(summary.changes_requested)}`, 'red'],
    [due > 0 && `${count(due, 'deadline')} near or past`, 'red'],
    [others.length > 0 && `other lists: ${branches.join(', ')}`, 'dim'],
  ]
  const details = lines.flatMap(([text, look]) => {
    const line = text && shortened(oneLine(text), style.width - 2)
    return line ? `  ${look ? style.paint(look, line) : line}` : []
  })
  const title = `${style.paint('bold', oneLine(project))}${style.paint('dim', ` · ${counts.filter(Boolean).join(' · ')}`)}`
  return [title, ...details].join('\n')
}

export function overviewText(overview: ProjectSummary[], { style, now }: { style: Style; now: number }): string {
  if (overview.length === 0) return 'No projects yet. `ondeck wrapup` adds this one.'
  return overview.map((summary) => summaryText(summary, style, now)).join('\n\n')
}
