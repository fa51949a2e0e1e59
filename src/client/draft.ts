/** The start of this checkout's next hand-off, with the open items of the lists that nobody else will continue. */
import { existsSync, lstatSync } from 'node:fs'
import { join } from 'node:path'
import { makeDraft } from '../api/operations/list.ts'
import { draftMarkdown } from '../brief/markdown.ts'
import type { Brief, OtherList } from '../brief/types.ts'
import { toOndeckError } from '../errors.ts'
import { callStore } from './calls.ts'
import { type Client, placeOf, within } from './client.ts'
import { git } from './git.ts'
import { recall } from './memory.ts'
import { fallback } from './paint/fallback.ts'
import { upToDate } from './paint/first-paint.ts'
import { findLocal } from './paint/local.ts'

const SERVER_DEADLINE_MS = 5000
const TRUNKS = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master']

/** Whether a branch's work has reached the trunk. */
async function isMerged(root: string, branch: string): Promise<boolean> {
  const remoteTrunk = await git(root, 'symbolic-ref', '--short', 'refs/remotes/origin/HEAD')
  if ([...TRUNKS, remoteTrunk].includes(`origin/${branch}`)) return false

  const local = `refs/heads/${branch}`
  // A squashed branch never becomes an ancestor, but the remote deletes it.
  if ((await git(root, 'for-each-ref', '--format=%(upstream:track)', local)) === '[gone]') return true
  const moves = await git(root, 'reflog', 'show', '--format=%gs', local, '--')
  // A branch with no commit of its own is an ancestor of the trunk from its start.
  if (moves !== undefined && !/^commit/m.test(moves)) return false
  const tip = moves === undefined ? `refs/remotes/origin/${branch}` : local
  const found = await Promise.all(TRUNKS.map((trunk) => git(root, 'merge-base', '--is-ancestor', tip, trunk)))
  return found.includes('')
}

/** The ids of the other lists whose worktree is gone or whose branch is merged. */
export async function abandonedLists(client: Client, { others }: Brief): Promise<string[]> {
  const { root } = client.checkout()
  const { checkouts = {} } = recall(client)
  async function isAbandoned({ checkout, branch }: OtherList): Promise<boolean> {
    // Nothing is known of a checkout on another machine.
    const folder = checkouts[checkout ?? '']?.root
    if (folder && !existsSync(folder)) return true
    return branch !== null && isMerged(root, branch)
  }
  const abandoned = await Promise.all(others.map(isAbandoned))
  return others.flatMap(({ handoff }, index) => (abandoned[index] ? handoff : []))
}

const HANDOFF_NAME = /^(?:docs\/|\.claude\/)?(?:session[-_]?)?hand[-_]?off\.md$/i

/** A file that the next hand-off can replace: one that is kept for hand-offs and that the store has, or a new one. */
function targetFile(client: Client, { freshness }: Brief): string | undefined {
  const { root, foreign } = client.checkout()
  if (foreign || freshness.fallback) return undefined
  const sources = freshness.handoff?.source.split(' + ') ?? []
  const stored = findLocal(client).candidates.others.find(
    ({ source }) => sources.includes(source) && HANDOFF_NAME.test(source),
  )
  if (stored) return stored.source
  return lstatSync(join(root, 'HANDOFF.md'), { throwIfNoEntry: false }) ? undefined : 'HANDOFF.md'
}

export async function draftHere(client: Client): Promise<{ brief: Brief; markdown: string }> {
  // No first paint: a draft shows no numbers, so `ondeck done 3` still means the list that was last shown.
  const local = findLocal(client)
  const hurried = within(client, SERVER_DEADLINE_MS)
  const brief = await upToDate(hurried, local).then(
    (painted) => painted.brief,
    (error) => fallback(hurried, local, error),
  )
  const offline = (): { markdown: string } => ({ markdown: draftMarkdown(brief, client.backend.now()) })
  if (brief.freshness.fallback) return { brief, ...offline() }
  const request = {
    ...placeOf(client),
    take_over: await abandonedLists(client, brief),
    target: targetFile(client, brief),
  }
  const draft = await callStore(client, makeDraft, request).catch((error) => {
    if (toOndeckError(error).status < 500) throw error
    return offline()
  })
  return { brief, ...draft }
}
