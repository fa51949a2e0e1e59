import * as z from 'zod/mini'
import { OndeckError } from '../../errors.ts'
import { canonicalName, isReference, repositoryOf, suffixOf } from '../names.ts'
import { Time } from '../payloads.ts'
import { openSubjectRows } from '../subject-rows.ts'
import { canonicalTime } from '../targets.ts'
import type { Comment, DeltaOptions } from '../types.ts'
import { connectToGitHub, type GitHubConnection } from './connection.ts'
import { couldNotAnswer, Halt } from './failures.ts'
import { nodesOf } from './nodes.ts'
import { aliased, aliasOf, inRepository } from './queries.ts'
import { parseAnswer } from './rest-reader.ts'

const NEWEST = 5
const BATCH = 50
const SELECTION = `comments(last: ${NEWEST}) { nodes { author { login } createdAt body } }`

const Author = z.nullable(z.object({ login: z.string() }))
const Thread = z.nullable(
  z.object({ comments: nodesOf(z.object({ author: Author, createdAt: Time, body: z.string() })) }),
)
const GraphqlAnswer = z.nullable(z.object({ thread: Thread, discussion: Thread }))
const RestAnswer = z.array(z.object({ user: Author, created_at: Time, body: z.string() }))

type ThreadComments = { author: z.infer<typeof Author>; createdAt: string; body: string }[]

function selectionOf(ref: string): string {
  const number = suffixOf(ref).slice(1)
  return inRepository(
    ref,
    `thread: issueOrPullRequest(number: ${number}) { ... on Issue { ${SELECTION} } ... on PullRequest { ${SELECTION} } }
    discussion(number: ${number}) { ${SELECTION} }`,
  )
}

async function throughGraphql(connection: GitHubConnection, refs: string[]): Promise<ThreadComments[]> {
  const found: ThreadComments[] = []
  for (let start = 0; start < refs.length; start += BATCH) {
    const batch = refs.slice(start, start + BATCH)
    const { data, errors } = await connection.graphql(aliased(batch.map(selectionOf)))
    const fault = errors.find(({ type }) => type !== 'NOT_FOUND' && type !== 'FORBIDDEN')
    if (fault) throw new Halt('fatal', couldNotAnswer(fault.message))
    const answers = batch.map((_, index) => parseAnswer(GraphqlAnswer, data[aliasOf(index)]))
    found.push(...answers.map((answer) => (answer?.thread ?? answer?.discussion)?.comments ?? []))
  }
  return found
}

async function throughRest(connection: GitHubConnection, refs: string[], since: string): Promise<ThreadComments[]> {
  const found: ThreadComments[] = []
  for (const ref of refs) {
    const path = `/repos/${repositoryOf(ref)}/issues/${suffixOf(ref).slice(1)}/comments`
    const comments: z.infer<typeof RestAnswer> = []
    for (let page = 1, more = true; more; page++) {
      const answer = await connection.rest(path, { since, per_page: 100, page })
      comments.push(...parseAnswer(RestAnswer, answer.data ?? []))
      more = Boolean(answer.more)
    }
    found.push(
      comments.slice(-NEWEST).map(({ user, created_at, body }) => ({ author: user, createdAt: created_at, body })),
    )
  }
  return found
}

/** Throws where GitHub cannot be read: an empty answer would say that nobody commented. */
export async function fetchComments(options: DeltaOptions, given: string[], since: string): Promise<Comment[]> {
  const rows = openSubjectRows(options.sql)
  const refs = [...new Set(given)].filter((ref) => isReference(ref) && suffixOf(ref).startsWith('#'))
  const asked = refs.map((ref) => rows.afterTransfers(canonicalName(ref)))
  const after = canonicalTime(since)
  const connection = await connectToGitHub(options)
  const fetching = connection.signedIn ? throughGraphql(connection, asked) : throughRest(connection, asked, after)
  const found = await fetching.catch((error) => {
    throw error instanceof Halt ? new OndeckError('unavailable', error.message) : error
  })
  return refs.flatMap((ref, index) =>
    (found[index] ?? [])
      .filter(({ createdAt }) => createdAt > after)
      .map(({ author, createdAt, body }) => ({ ref, author: author?.login ?? 'ghost', at: createdAt, body })),
  )
}
