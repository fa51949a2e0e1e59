import type { StoredRevision } from '../brief/reconcile.ts'
import type { Brief, Change } from '../brief/types.ts'
import { headline } from '../brief/wording.ts'
import { OndeckError } from '../errors.ts'
import type { ParsedItem } from '../handoff/types.ts'
import type { Sql } from '../storage/sql.ts'
import { digest } from '../text/digest.ts'

const MOST_REVISIONS = 1000
const ADDED_GROUP = 'Added by a revision'

/** A revision as it is posted: an added item has no id yet. */
export interface Proposal {
  handoff: string
  summary?: string
  changes: (Exclude<Change, { op: 'add' }> | { op: 'add'; text: string; reason: string })[]
  basis?: string
  ideas_triaged_until?: string
  idempotency_key?: string
}

export interface Posting {
  proposal: Proposal
  project: string
  author: string
  at: string
  /** The project's list at this moment. */
  brief(): Brief
  readItem(markdown: string): Pick<ParsedItem, 'lines' | 'refs'>
}

export const loadRevisions = (sql: Sql, handoff: string | null): StoredRevision[] =>
  sql
    .all<{ revision: string }>('SELECT revision FROM revisions WHERE handoff = ? ORDER BY position, id', handoff)
    .map(({ revision }) => JSON.parse(revision))

/** A notice for the items that these revisions added to a hand-off and that the next one, with `items`, lacks. */
export function leftBehind(revisions: StoredRevision[], items: ParsedItem[]): string[] {
  const fates = revisions.flatMap(({ changes }) => changes.filter(({ op }) => op === 'strike' || op === 'restore'))
  const fateOf = new Map(fates.map(({ item, op }) => [item, op]))
  const added = revisions.flatMap((revision) => revision.added).filter(({ id }) => fateOf.get(id) !== 'strike')
  const written = new Set(added.length ? items.map(headline) : [])
  const lost = added.map(headline).filter((line) => !written.has(line))
  return lost.length
    ? [
        `Added to the previous hand-off by a revision, and not in this one: ${lost.map((line) => JSON.stringify(line)).join(', ')}.`,
      ]
    : []
}

/** Refuses a call that was made for any hand-off but the current one. */
export function requireCurrent(project: string, current: string | null, given: string): void {
  if (!current) throw new OndeckError('not_found', `${project} has no hand-off to revise. Run \`ondeck wrapup\` first.`)
  if (current === given) return
  const message = `Hand-off ${given} is not the current one, ${current} is. Read the brief again, and revise that.`
  throw new OndeckError('conflict', message, { handoff: current })
}

/** Keeps a revision, whole or not at all. Call it in a transaction. False for a retry of one already kept. */
export function saveRevision(sql: Sql, { proposal, project, author, at, brief, readItem }: Posting): boolean {
  const { idempotency_key: key, ...content } = proposal
  const id = key ? digest(JSON.stringify([project, author, key]), 32) : crypto.randomUUID()
  const request = digest(JSON.stringify(content), 32)
  const earlier = sql.get<{ request: string }>('SELECT request FROM revisions WHERE id = ?', id)
  if (earlier?.request === request) return false
  if (earlier)
    throw new OndeckError('conflict', `The Idempotency-Key "${key}" was used for another revision. Use a new key.`)

  const { items, freshness, revisions } = brief()
  requireCurrent(project, freshness.handoff?.id ?? null, proposal.handoff)
  if (revisions.length >= MOST_REVISIONS) {
    throw new OndeckError('too_large', `A hand-off takes at most ${MOST_REVISIONS} revisions. Write a new hand-off.`)
  }

  const known = new Set(items.map((item) => item.id))
  const added: ParsedItem[] = []
  const changes = proposal.changes.map((change, index): Change => {
    if (change.op !== 'add') {
      if (known.has(change.item)) return change
      throw new OndeckError('invalid', `changes.${index}: the list has no item "${change.item}". Nothing was applied.`)
    }
    const item = digest(`${id} ${index}`, 8)
    const shape = { group: ADDED_GROUP, number: null, checked: null, done: false, prose: false }
    added.push({ id: item, key: item, text: change.text, ...shape, ...readItem(change.text) })
    return { ...change, item }
  })

  const basis = proposal.basis ?? freshness.judgment.basis
  const revision: StoredRevision = { summary: proposal.summary ?? '', author, at, changes, basis, added }
  sql.run(
    'INSERT INTO revisions VALUES (?, ?, ?, ?, ?)',
    id,
    proposal.handoff,
    revisions.length,
    request,
    JSON.stringify(revision),
  )
  sql.run('DELETE FROM runs WHERE handoff = ?', proposal.handoff)
  if (proposal.ideas_triaged_until) {
    // Not past now: that would hide ideas that nobody has seen.
    const until = new Date(Math.min(Date.parse(proposal.ideas_triaged_until), Date.parse(at))).toISOString()
    sql.run("UPDATE projects SET triaged_at = max(coalesce(triaged_at, ''), ?) WHERE project = ?", until, project)
  }
  return true
}
