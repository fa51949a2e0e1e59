import { isOwner, repositoryOf, suffixOf } from '../names.ts'
import type { Lookup, Page, Step } from '../steps.ts'
import type { ListingName } from '../targets.ts'

/** Most sweeps find a few changes, so only a listing that proves to have more is read in full pages. */
const FIRST_PAGE = 20
const FULL_PAGE = 100

const WEIGHTS = { ownerPage: 12, fullPage: 5 }

const THREAD = 'type: __typename number title url createdAt updatedAt closedAt'
const COMMENTED = 'comments(last: 1) { nodes { createdAt } }'
const REOPENED = 'timelineItems(last: 1, itemTypes: [REOPENED_EVENT]) { nodes { ... on ReopenedEvent { createdAt } } }'
const BOARDS = `projectItems(first: 10, includeArchived: false) { nodes {
  fieldValueByName(name: "Status") { ... on ProjectV2ItemFieldSingleSelectValue { name updatedAt } } } }`
const REVIEWS = 'reviewDecision latestOpinionatedReviews(first: 20) { nodes { state author { login } } }'
const PAGING = 'pageInfo { hasNextPage endCursor }'

const fragments = (boards: string): Record<string, string> => ({
  issues: `on Issue { ${THREAD} issueState: state reason: stateReason assignees { totalCount } }`,
  pulls: `on PullRequest { ${THREAD} pullState: state isDraft headRefOid }`,
  discussions: `on Discussion { ${THREAD} closed discussionReason: stateReason category { name } }`,
  releases: 'on Release { tagName name url publishedAt }',
  issueSignals: `on Issue { ${COMMENTED} ${REOPENED} ${boards} }`,
  pullSignals: `on PullRequest { ${COMMENTED} ${REOPENED} ${boards} ${REVIEWS} mergeable statusCheckRollup { state } }`,
})

const CONNECTIONS: Record<ListingName, { field: string; open: string }> = {
  issues: { field: 'issues', open: 'states: [OPEN], filterBy: { assignee: "*" }' },
  pulls: { field: 'pullRequests', open: 'states: [OPEN]' },
  discussions: { field: 'discussions', open: 'states: [OPEN]' },
  releases: { field: 'releases', open: '' },
}

/** A JSON string is also a GraphQL string. */
const quoted = JSON.stringify

/** Selects `selection` in the repository of a reference. */
export function inRepository(name: string, selection: string): string {
  const [owner, repository] = repositoryOf(name).split('/')
  return `repository(owner: ${quoted(owner)}, name: ${quoted(repository)}) { nameWithOwner ${selection} }`
}

function lookupOf({ ref, signals }: Lookup): string {
  const key = suffixOf(ref).slice(1)
  if (suffixOf(ref).startsWith('@')) return inRepository(ref, `release(tagName: ${quoted(key)}) { ...releases }`)
  return inRepository(
    ref,
    `thread: issueOrPullRequest(number: ${key}) { ...issues ...pulls ${signals ? '...issueSignals ...pullSignals' : ''} }
    discussion(number: ${key}) { ...discussions ${signals ? COMMENTED : ''} }`,
  )
}

function connectionOf({ list, floor }: Page, paging: string, selection: string): string {
  const { field, open } = CONNECTIONS[list]
  const order = `orderBy: { field: ${list === 'releases' ? 'CREATED_AT' : 'UPDATED_AT'}, direction: DESC }`
  return `list: ${field}(${paging} ${order} ${floor === null ? open : ''}) { ${selection} }`
}

function pageOf(page: Page): string {
  const { list, scope, after, category } = page
  const onward = after ? `after: ${quoted(after)}` : ''
  if (isOwner(scope)) {
    const newest =
      list === 'releases'
        ? connectionOf(page, 'first: 5', 'nodes { at: publishedAt }')
        : connectionOf(page, 'first: 1', 'nodes { at: updatedAt }')
    return `repositoryOwner(login: ${quoted(scope)}) {
      repositories(first: ${FULL_PAGE} ${onward} ownerAffiliations: [OWNER] orderBy: { field: CREATED_AT, direction: ASC }) {
        ${PAGING} nodes { nameWithOwner ${newest} } } }`
  }
  const paging = `first: ${after ? FULL_PAGE : FIRST_PAGE} ${onward}`
  const categories = category && !after ? `discussionCategories(first: ${FULL_PAGE}) { nodes { name } }` : ''
  return inRepository(scope, `${connectionOf(page, paging, `${PAGING} nodes { ...${list} }`)} ${categories}`)
}

/** A step's share of a query, where a look-up counts as one. */
export function weightOf(step: Step): number {
  if (step.kind !== 'page') return 1
  if (isOwner(step.scope)) return WEIGHTS.ownerPage
  return step.after ? WEIGHTS.fullPage : 1
}

export const aliasOf = (index: number): string => `s${index}`

export const aliased = (selections: string[]): string =>
  `query { ${selections.map((selection, index) => `${aliasOf(index)}: ${selection}`).join('\n')} }`

export function queryOf(steps: Step[], boards: boolean): string {
  const query = aliased(steps.map((step) => (step.kind === 'page' ? pageOf(step) : lookupOf(step))))
  // GitHub refuses a fragment that is not used.
  const used = Object.entries(fragments(boards ? BOARDS : '')).filter(([name]) => query.includes(` ...${name} `))
  return [query, ...used.map(([name, body]) => `fragment ${name} ${body}`)].join('\n')
}
