import * as z from 'zod/mini'
import { type Observation, polledFacts, type SweepStamp } from '../facts.ts'
import { canonicalName, isOwner, repositoryOf, suffixOf } from '../names.ts'
import { observeRelease, observeThread, ReleasePayload, RepositoryName, ThreadPayload } from '../payloads.ts'
import { isUnwanted, type Lookup, type Page, pageInRepository, type Step, type StepResult } from '../steps.ts'
import type { GitHubConnection, RestAnswer } from './connection.ts'
import { Halt, NOT_UNDERSTOOD } from './failures.ts'

const Entry = z.union([ThreadPayload, ReleasePayload])
const Repositories = z.array(z.object({ full_name: RepositoryName, archived: z.optional(z.boolean()) }))

/** REST gives none of these, and what a token once read of them must not stay for ever. */
const UNREAD = { ci: null, conflicts: null, review: null, board: null }

export function parseAnswer<Schema extends z.ZodMiniType>(schema: Schema, data: unknown): z.infer<Schema> {
  const result = schema.safeParse(data)
  if (!result.success) throw new Halt('fatal', NOT_UNDERSTOOD)
  return result.data
}

/** After a redirect, only an entry's address tells where it now lives. */
function observe(entry: z.infer<typeof Entry>, stamp: SweepStamp): Observation[] {
  const repository = canonicalName(new URL(entry.html_url).pathname.split('/').slice(1, 3).join('/'))
  return 'tag_name' in entry
    ? observeRelease(repository, entry, stamp)
    : observeThread(repository, 'issue', entry, stamp)
}

function requestOf({ scope, list, floor, after = '1' }: Page): [string, Record<string, string | number>] {
  const paging = { per_page: 100, page: after }
  if (isOwner(scope)) return [`/users/${scope}/repos`, paging]
  if (list === 'releases') return [`/repos/${scope}/releases`, paging]
  // One listing holds both issues and pull requests. It takes no `since`, so that its ETag stays valid.
  return [
    `/repos/${scope}/issues`,
    { state: floor === null ? 'open' : 'all', sort: 'updated', direction: 'desc', ...paging },
  ]
}

/** Reads one step a request. With no token there are 60 an hour, so whatever a listing has told is not asked again. */
export function createRestReader(connection: GitHubConnection, sweep: number) {
  const answers = new Map<string, RestAnswer>()
  const listed = new Map<string, Observation>()
  /** By repository: `listed` holds every change from this time on. */
  const listedFrom = new Map<string, string>()
  const stamp = (): SweepStamp => ({ sweep, seen: connection.began() })

  async function ask(step: Page): Promise<RestAnswer> {
    const request = requestOf(step)
    // An owner's list of repositories can be unchanged while their issues are not.
    const etag = isOwner(step.scope) ? undefined : step.etag
    const key = JSON.stringify([request, etag])
    const answer = answers.get(key) ?? (await connection.rest(...request, etag))
    answers.set(key, answer)
    return answer
  }

  async function readPage(step: Page): Promise<StepResult> {
    if (step.list === 'discussions') return { gaps: ['anonymous'] }
    const { scope, floor, after } = step
    const { status, data = [], etag, more } = await ask(step)
    if (status === 'absent') return { gaps: ['absent'] }
    if (isUnwanted(step)) return {}
    const onward = more ? [{ ...step, etag: undefined, after: String(Number(after ?? 1) + 1) }] : []
    if (isOwner(scope)) {
      const active = parseAnswer(Repositories, data).filter(({ archived }) => !archived)
      return { next: [...onward, ...active.map(({ full_name }) => pageInRepository(step, full_name))] }
    }
    const all = parseAnswer(z.array(Entry), data).flatMap((entry) => observe(entry, stamp()))
    const observations = all.filter(({ facts }) => (facts.about?.at ?? '') >= (floor ?? ''))
    const reachedFloor = observations.at(-1) !== all.at(-1)
    const next = reachedFloor ? [] : onward
    for (const observation of all) listed.set(observation.ref, observation)
    const moves = all.slice(0, 1).map(({ ref }) => ({ name: scope, target: repositoryOf(ref), at: stamp().seen }))
    const isOnlyPage = !after && next.length === 0
    const isRenamed = moves.some(({ target }) => target !== scope)
    if (floor && isOnlyPage && !isRenamed && step.list !== 'releases') listedFrom.set(scope, floor)
    return { observations, moves, next, etag: after || !floor ? undefined : etag }
  }

  /** A listing does not show what was deleted, so it answers for a reference only until the day ends. */
  function isUnchanged({ ref, cursor }: Lookup): boolean {
    const from = listedFrom.get(repositoryOf(ref))
    const today = stamp().seen.slice(0, 10)
    return Boolean(from && cursor && cursor >= from && cursor.startsWith(today) && suffixOf(ref).startsWith('#'))
  }

  function resultOfFound(step: Lookup, { ref, facts }: Observation): StepResult {
    const moves = [{ name: step.ref, target: ref, at: stamp().seen }]
    if (!connection.signedIn) {
      return { moves, observations: [{ ref, facts: { ...facts, ...polledFacts(UNREAD, stamp()) } }] }
    }
    // With a token, REST only traced the transfer. GraphQL reads the signals under the new name.
    const next = ref === step.ref ? [] : [{ ...step, kind: 'lookup' as const, ref, missing: true }]
    return { moves, observations: [{ ref, facts }], next }
  }

  async function lookUp(step: Lookup): Promise<StepResult> {
    const known = listed.get(step.ref)
    if (known) return resultOfFound(step, known)
    if (isUnchanged(step)) return { etag: step.etag }
    const route = suffixOf(step.ref).startsWith('@') ? 'releases/tags' : 'issues'
    const path = `/repos/${repositoryOf(step.ref)}/${route}/{key}`
    const { status, data, etag } = await connection.rest(path, { key: suffixOf(step.ref).slice(1) }, step.etag)
    if (status === 'unchanged') return { etag }
    const [observation] = status === 'ok' ? observe(parseAnswer(Entry, data), stamp()) : []
    if (observation) return { ...resultOfFound(step, observation), etag: connection.signedIn ? undefined : etag }
    return { observations: [{ ref: step.ref, facts: polledFacts({ missing: step.known }, stamp()) }] }
  }

  return async function read(step: Step): Promise<StepResult> {
    if (step.kind === 'page') return readPage(step)
    return { ...(await lookUp(step)), gaps: connection.signedIn ? [] : ['anonymous'] }
  }
}
