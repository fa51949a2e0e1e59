import { cpSync, mkdirSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { openHistory } from '../../src/host/history-engine.ts'
import { runDeja } from './deja.ts'
import { isInstalled, ondeck } from './measure.ts'
import { type RankingSet, readSets } from './ranking-sets.ts'
import type { Row } from './row.ts'

/** deja-vu takes up to seconds for a question, so it is asked about so many of a folder's, evenly spread. */
const DEJA_QUERIES = 500

/** For each query, the place of the first right session among the first five, or -1. */
type Places = number[]

const placeOf = (ids: string[], right: string[]): number => ids.slice(0, 5).findIndex((id) => right.includes(id))

const firsts = (places: Places): number => places.filter((place) => place === 0).length

function shares(places: Places): string {
  const share = (count: number): string => ((100 * count) / places.length).toFixed(1)
  return `${share(firsts(places))} / ${share(places.filter((place) => place >= 0).length)}%`
}

/** Uploads a set as a user would, and searches it with default settings. */
async function ondeckPlaces({ sessions, queries }: RankingSet, home: string): Promise<Places> {
  mkdirSync(home, { recursive: true })
  ondeck(home, ['session', 'upload', sessions, '--project', 'bench'])
  const history = await openHistory(home, 0)
  const places = queries.map(({ query, right }) => {
    const { hits } = history.search({ q: query, match: 'ranked', limit: 5, offset: 0, include_live: true })
    return placeOf(
      hits.map((hit) => hit.session_id),
      right,
    )
  })
  history.close()
  return places
}

function dejaPlaces({ sessions, queries }: RankingSet, home: string): Places {
  const root = join(home, 'claude')
  cpSync(sessions, join(root, '-src-app'), { recursive: true })
  return queries.map(({ query, right }) => {
    const printed = runDeja(home, root, ['search', '--json', '--limit', '5', '--', query])
    const hits: { session: { id: string } }[] = JSON.parse(printed || '{}').hits ?? []
    return placeOf(
      hits.map((hit) => hit.session.id),
      right,
    )
  })
}

function halves(sets: RankingSet[], places: Places[]): Row[] {
  const half = Math.ceil(sets.length / 2)
  const row = (from: number, to: number): Row => ({
    what: `Conversations ${sets[from]?.name} to ${sets[to - 1]?.name}`,
    measured: shares(places.slice(from, to).flat()),
  })
  return sets.length > 1 ? [row(0, half), row(half, sets.length)] : []
}

function againstDeja(sets: RankingSet[], places: Places[], scratch: string): Row {
  const stride = Math.ceil(places.flat().length / DEJA_QUERIES)
  const sampled = (_: unknown, index: number): boolean => index % stride === 0
  const ours = places.flatMap((each) => each.filter(sampled))
  const theirs = sets.flatMap((set) =>
    dejaPlaces({ ...set, queries: set.queries.filter(sampled) }, join(scratch, 'deja', set.name)),
  )
  const ratio = firsts(ours) / firsts(theirs)
  return { what: `${ours.length} of them, against deja-vu`, measured: shares(ours), baseline: shares(theirs), ratio }
}

/** How often the right session comes first, and among the first five. */
export async function benchRanking(folders: string[], scratch: string): Promise<Row[]> {
  if (!folders.length) return [{ what: 'Ranking', measured: 'not measured: give --ranking FOLDER' }]
  const rows: Row[] = []
  for (const [index, folder] of folders.entries()) {
    const own = join(scratch, `ranking-${index}`)
    const sets = readSets(resolve(folder), own)
    const places: Places[] = []
    for (const set of sets) places.push(await ondeckPlaces(set, join(own, 'ondeck', set.name)))
    const what = `${basename(folder)}, ${places.flat().length} queries: first / first five`
    rows.push({ what, measured: shares(places.flat()) }, ...halves(sets, places))
    if (isInstalled('deja')) rows.push(againstDeja(sets, places, own))
  }
  return rows
}
