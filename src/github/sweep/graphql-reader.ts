import * as z from 'zod/mini'
import { polledFacts, type SweepStamp } from '../facts.ts'
import { isOwner, repositoryOf, suffixOf } from '../names.ts'
import type { Gap } from '../notices.ts'
import { RepositoryName, Time } from '../payloads.ts'
import { isUnwanted, type Lookup, type Page, pageInRepository, type Step, type StepResult } from '../steps.ts'
import type { Fault, GitHubConnection } from './connection.ts'
import { couldNotAnswer, Halt, NOT_UNDERSTOOD } from './failures.ts'
import { changedAt, nodesOf, observeNode, ReleaseNode, signalsOf, ThreadNode } from './nodes.ts'
import { aliasOf, queryOf } from './queries.ts'

const pageOf = <Node extends z.ZodMiniType>(node: Node) =>
  z.object({
    nodes: z.array(z.nullable(node)),
    pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.nullable(z.string()) }),
  })

const LookupAnswer = z.object({
  nameWithOwner: RepositoryName,
  thread: z.nullish(ThreadNode),
  discussion: z.nullish(ThreadNode),
  release: z.nullish(ReleaseNode),
})
const ListingAnswer = z.object({
  nameWithOwner: RepositoryName,
  list: pageOf(z.union([ThreadNode, ReleaseNode])),
  discussionCategories: z.optional(nodesOf(z.object({ name: z.string() }))),
})
const OwnerAnswer = z.object({
  repositories: pageOf(z.object({ nameWithOwner: RepositoryName, list: nodesOf(z.object({ at: z.nullable(Time) })) })),
})

const REFUSALS = ['FORBIDDEN', 'INSUFFICIENT_SCOPES']
const OPTIONAL_FIELDS: Record<string, Gap> = { statusCheckRollup: 'checks', projectItems: 'boards' }

/** What the token was refused. Every look-up asks for a discussion too, which matters only if nothing else is found. */
function gapsOf(step: Step, errors: Fault[], found = false): Gap[] {
  return errors.flatMap(({ type = '', path = [] }): Gap[] => {
    if (!REFUSALS.includes(type)) return []
    const optional = path.map((field) => OPTIONAL_FIELDS[field]).find(Boolean)
    if (optional) return [optional]
    if (path[1] === 'discussion') return found ? [] : ['discussions']
    return [step.kind === 'page' && step.list === 'discussions' && path.length > 1 ? 'discussions' : 'forbidden']
  })
}

function nextPage(step: Page, { hasNextPage, endCursor }: z.infer<ReturnType<typeof pageOf>>['pageInfo']): Page[] {
  if (!hasNextPage) return []
  if (!endCursor || endCursor === step.after) throw new Halt('fatal', NOT_UNDERSTOOD)
  return [{ ...step, after: endCursor }]
}

function resultOfLookup(
  step: Lookup,
  data: unknown,
  errors: Fault[],
  stamp: SweepStamp,
  withBoards: boolean,
): StepResult {
  const answer = LookupAnswer.safeParse(data).data
  const node = answer?.thread ?? answer?.discussion ?? answer?.release
  const moves = answer ? [{ name: repositoryOf(step.ref), target: answer.nameWithOwner, at: stamp.seen }] : []
  const gaps = gapsOf(step, errors, Boolean(node))
  if (answer && node) {
    const observations = observeNode(answer.nameWithOwner, node, stamp)
    if (!step.signals || 'tagName' in node) return { moves, observations }
    if (!withBoards) gaps.push('boards')
    return { moves, gaps, observations: [...observations, { ref: step.ref, facts: signalsOf(node, gaps, stamp) }] }
  }
  // A subject counts as missing only if GitHub says so: with an error for it, or with null in the place of a release.
  const denied = errors.some(({ path = [] }) => path[1] !== 'discussion') && (answer || data === null)
  if (!denied && answer?.release !== null) return { failure: NOT_UNDERSTOOD }
  if (answer && !step.missing && suffixOf(step.ref).startsWith('#')) {
    return { moves, gaps, next: [{ ...step, kind: 'trace' }] }
  }
  return { moves, gaps, observations: [{ ref: step.ref, facts: polledFacts({ missing: step.known }, stamp) }] }
}

function resultOfListing(step: Page, data: unknown, stamp: SweepStamp): StepResult {
  const answer = ListingAnswer.safeParse(data).data
  if (!answer) return { failure: NOT_UNDERSTOOD }
  const { nameWithOwner, list, discussionCategories: categories } = answer
  const moves = [{ name: step.scope, target: nameWithOwner, at: stamp.seen }]
  if (isUnwanted(step)) return { moves }
  const nodes = list.nodes.filter((node) => node !== null)
  const isNeeded = (at: string | null) => at === null || at >= (step.floor ?? '')
  const last = nodes.at(-1)
  return {
    moves,
    observations: nodes
      .filter((node) => isNeeded(changedAt(node)))
      .flatMap((node) => observeNode(nameWithOwner, node, stamp)),
    next: !last || isNeeded(changedAt(last)) ? nextPage(step, list.pageInfo) : [],
    gaps: categories?.every(({ name }) => name.toLowerCase() !== step.category) ? ['category'] : [],
  }
}

function resultOfOwner(step: Page, data: unknown): StepResult {
  const repositories = OwnerAnswer.safeParse(data).data?.repositories
  if (!repositories) return { failure: NOT_UNDERSTOOD }
  if (isUnwanted(step)) return {}
  const changed = repositories.nodes.flatMap((node) =>
    node?.list.some(({ at }) => at !== null && at >= (step.floor ?? ''))
      ? [pageInRepository(step, node.nameWithOwner)]
      : [],
  )
  return { next: [...nextPage(step, repositories.pageInfo), ...changed] }
}

function resultOf(step: Step, data: unknown, errors: Fault[], stamp: SweepStamp, withBoards: boolean): StepResult {
  const fault = errors.find(({ type = '' }) => type !== 'NOT_FOUND' && !REFUSALS.includes(type))
  if (fault) return { failure: couldNotAnswer(fault.message) }
  if (step.kind !== 'page') return resultOfLookup(step, data, errors, stamp, withBoards)
  const gaps = gapsOf(step, errors)
  // An owner that does not exist is null with no error.
  if (data === null && (errors.length > 0 || isOwner(step.scope))) return { gaps: gaps.length > 0 ? gaps : ['absent'] }
  const result = isOwner(step.scope) ? resultOfOwner(step, data) : resultOfListing(step, data, stamp)
  return { ...result, gaps: [...gaps, ...(result.gaps ?? [])] }
}

/** Reads many steps with one query. */
export function createGraphqlReader(connection: GitHubConnection, sweep: number) {
  let withBoards = true

  return async function read(steps: Step[]): Promise<StepResult[]> {
    const { data, errors } = await connection.graphql(queryOf(steps, withBoards))
    const general = errors.find(({ path, type }) => !path?.length || type === 'RESOURCE_LIMITS_EXCEEDED')
    // Without read:project, a classic token is refused the whole query.
    const isAboutBoards =
      general?.type === 'INSUFFICIENT_SCOPES' || /projectItems|ProjectV2/.test(general?.message ?? '')
    if (withBoards && isAboutBoards) {
      withBoards = false
      return read(steps)
    }
    if (general) throw new Halt('heavy', couldNotAnswer(general.message))
    const stamp = { sweep, seen: connection.began() }
    return steps.map((step, index) => {
      const own = errors.filter(({ path }) => path?.[0] === aliasOf(index))
      return resultOf(step, data[aliasOf(index)], own, stamp, withBoards)
    })
  }
}
