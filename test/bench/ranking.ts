import { spawnSync } from 'node:child_process'
import { cpSync, mkdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { openHistory } from '../../src/host/history-engine.ts'
import { isInstalled, ondeck } from './measure.ts'
import { type RankingSet, readSets } from './ranking-sets.ts'
import type { Row } from './row.ts'

/** deja-vu takes up to seconds for a question, so it is asked about so many of a folder's, evenly spread. */
const DEJA_QUERIES = 100

/** For each query, the place of the first right session among the first five, or -1. */
type Places = number[]

const placeOf = (ids: string[], right: string[]): number => ids.slice(0, 5).findIndex((id) => right.includes(id))

function shares(places: Places): string {
  const share = (count: number): string => ((100 * count) / places.length).toFixed(1)
  const first = places.filter((place) => place === 0).length
  return `${share(first)} / ${share(places.filter((place) => place >= 0).length)}%`
}

/** Uploads a set as a user would, and searches it with default settings. */
function ondeckPlaces({ sessions, queries }: RankingSet, home: string): Places {
  mkdirSync(home, { recursive: true })
  ondeck(home, ['session', 'upload', sessions, '--project', 'bench'])
  const history = openHistory(home, 0)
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
  const settings = { DEJA_OFFLINE: '1', DEJA_EMBED: 'off', DEJA_CLAUDE_ROOT: root, DEJA_INDEX_DIR: join(home, 'index') }
  const options = { env: { PATH: process.env.PATH, HOME: home, ...settings }, cwd: home, maxBuffer: 2 ** 30 }
  return queries.map(({ query, right }) => {
    const { stdout } = spawnSync('deja', ['search', '--json', '--limit', '5', '--', query], options)
    const hits: { session: { id: string } }[] = JSON.parse(String(stdout) || '{}').hits ?? []
    return placeOf(
      hits.map((hit) => hit.session.id),
      right,
    )
  })
}

/** How often the right session comes first, and among the first five. */
export function benchRanking(folders: string[], scratch: string): Row[] {
  if (!folders.length) return [{ what: 'Ranking', measured: 'not measured: give --ranking FOLDER' }]
  return folders.flatMap((folder, index) => {
    const own = join(scratch, `ranking-${index}`)
    const sets = readSets(folder, own)
    const places = sets.map((set) => ondeckPlaces(set, join(own, 'ondeck', set.name)))
    const count = places.flat().length
    const rows: Row[] = [
      { what: `${basename(folder)}, ${count} queries: first / first five`, measured: shares(places.flat()) },
    ]
    if (sets.length > 1) {
      const half = Math.ceil(sets.length / 2)
      for (const [from, to] of [
        [0, half],
        [half, sets.length],
      ] as const) {
        const what = `Conversations ${sets[from]?.name} to ${sets[to - 1]?.name}`
        rows.push({ what, measured: shares(places.slice(from, to).flat()) })
      }
    }
    if (!isInstalled('deja')) return rows

    const sampled = (_: unknown, place: number): boolean => place % Math.ceil(count / DEJA_QUERIES) === 0
    const ours = places.flatMap((each) => each.filter(sampled))
    const theirs = sets.flatMap((set) =>
      dejaPlaces({ ...set, queries: set.queries.filter(sampled) }, join(own, 'deja', set.name)),
    )
    const ratio = ours.filter((place) => place === 0).length / theirs.filter((place) => place === 0).length
    return [
      ...rows,
      { what: `${ours.length} of them, against deja-vu`, measured: shares(ours), baseline: shares(theirs), ratio },
    ]
  })
}
