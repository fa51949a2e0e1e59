import type { Sql } from '../storage/sql.ts'
import { DAY } from '../text/phrases.ts'
import type { Observation } from './facts.ts'
import { isWithin, ownerOf, repositoryOf } from './names.ts'
import { allProgress, horizonOf, removeProgress } from './progress.ts'
import { openSubjectRows } from './subject-rows.ts'
import { targetsOf } from './targets.ts'

const IDLE = 30 * DAY

/** Removes what no project needs. It goes by the stored watches, because a sweep may be given only some of them. */
export function prune(sql: Sql, now: number): void {
  const rows = openSubjectRows(sql)
  const refs = new Set<string>()
  const lists = new Map<string, { scope: string; horizon: string; open: boolean }>()
  for (const { watch, sweptAt } of allProgress(sql)) {
    if (sweptAt < now - IDLE) {
      removeProgress(sql, watch.project)
      continue
    }
    for (const target of targetsOf(watch)) {
      if ('ref' in target) {
        refs.add(rows.resolve(target.ref))
        continue
      }
      const list = { scope: rows.resolve(target.scope), horizon: horizonOf(target, sweptAt), open: !target.since }
      lists.set(JSON.stringify(list), list)
    }
  }

  const wanted = [...lists.values()]
  const isListed = ({ ref, facts: { about, state } }: Observation) =>
    wanted.some(
      ({ scope, horizon, open }) =>
        isWithin(ref, scope) && ((about?.at ?? '') >= horizon || (open && state?.value.state === 'open')),
    )
  for (const row of rows.all()) if (!refs.has(row.ref) && !isListed(row)) rows.remove(row.ref)

  const scopes = new Set([...[...refs].map(repositoryOf), ...wanted.map(({ scope }) => scope)])
  rows.keepMoves((name) => scopes.has(repositoryOf(name)) || scopes.has(ownerOf(name)))
}
