/** Every project at a glance. */
import { ago, compare, count, shortened } from '../text/phrases.ts'
import { type Look, oneLine, type Style } from '../text/terminal.ts'
import { isActive, isDue, isOpen, isSnoozed } from './state.ts'
import type { Brief, Item, OtherList, ProjectSummary, Signal } from './types.ts'
import { headline, shortName } from './wording.ts'

const LONGEST_LINE = 120
/** Keeps a summary small, however long the lists are. */
const MOST_NAMED = 50
const ITEMS_SHOWN = 3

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
  const named = (found: Item[]): string[] => found.slice(0, MOST_NAMED).map((item) => headline(item, LONGEST_LINE))
  const signalling = (signal: Signal): string[] => {
    const refs = active.flatMap((item) => item.refs).filter(({ signals }) => signals.includes(signal))
    return [...new Set(refs.map(({ ref }) => ref))].slice(0, MOST_NAMED)
  }
  return {
    project,
    example: newest?.example,
    at: newest?.freshness.handoff?.at ?? null,
    top: top ? headline(top, LONGEST_LINE) : null,
    open: active.length,
    snoozed: items.filter(isSnoozed).length,
    ready: named(active.filter(({ cue }) => cue === 'ready')),
    check: active.filter(({ cue }) => cue === 'check').length,
    due: named(items.filter(isDue)),
    ci_failed: signalling('ci_failed'),
    changes_requested: signalling('changes_requested'),
    others: older.flatMap(otherListOf).filter(({ open }) => open > 0),
  }
}

function urgencyOf({ example, ready, ci_failed, changes_requested, due, check, open }: ProjectSummary): number {
  if (example) return 0
  if ([ready, due, ci_failed, changes_requested].some((found) => found.length > 0)) return 4
  if (check) return 3
  return open > 0 ? 2 : 1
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

type SummaryLine = [text: string | false | null, look?: Look]

/** A line for each of the first few items, and one that counts the others. */
function itemLines(label: string, items: string[], look: Look): SummaryLine[] {
  const more = items.length - ITEMS_SHOWN
  const texts = more > 0 ? [...items.slice(0, ITEMS_SHOWN), `${more} more`] : items
  return texts.map((text) => [`${label}: ${text}`, look])
}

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
  const lines: SummaryLine[] = [
    [top && top !== ready[0] && top !== due[0] && `next: ${top}`],
    ...itemLines('ready', ready, 'green'),
    ...itemLines('due', due, 'red'),
    [summary.ci_failed.length > 0 && `CI failed: ${names(summary.ci_failed)}`, 'red'],
    [summary.changes_requested.length > 0 && `changes requested: ${names(summary.changes_requested)}`, 'red'],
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
  if (overview.length === 0) return 'No projects yet. Run `ondeck` in one that has a hand-off, or `ondeck add TEXT`.'
  return overview.map((summary) => summaryText(summary, style, now)).join('\n\n')
}
