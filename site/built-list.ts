import { readBrief } from '../src/api/operations/list.ts'
import { listProjects } from '../src/api/operations/projects.ts'
import { listHtml } from '../src/brief/html/list.ts'
import { welcomeHtml } from '../src/brief/html/page.ts'
import type { Brief } from '../src/brief/types.ts'
import { deadlineIn } from '../src/client/backend/backend.ts'
import { remoteBackend } from '../src/client/backend/remote.ts'
import { findCheckout } from '../src/client/checkout.ts'
import { homeFolder, type Server, serverOf } from '../src/client/config.ts'
import { findCandidates } from '../src/client/discovery/candidates.ts'
import { gatherFile, gatherFound } from '../src/client/paint/gather.ts'
import { messageOf } from '../src/errors.ts'
import { unreconciled } from '../src/lists/wrap-up.ts'

const { ONDECK_FROM, ONDECK_PROJECT, GITHUB_API_URL } = process.env
const SERVER_DEADLINE_MS = 15_000

/** A server that is down must not stop the deploy that would mend it. */
async function fromServer(server: Server): Promise<Brief | undefined> {
  const { call } = remoteBackend(homeFolder(), server)
  const deadline = deadlineIn(SERVER_DEADLINE_MS)
  try {
    const project = ONDECK_PROJECT || (await call(listProjects, {}, deadline)).projects[0]
    return project ? await call(readBrief, { project, unreconciled: true }, deadline) : undefined
  } catch (error) {
    console.warn(`\nThe site is built without a list: ${messageOf(error)}`)
    return undefined
  }
}

async function lastList(): Promise<Brief | undefined> {
  const server = !ONDECK_FROM && serverOf(homeFolder())
  if (server) return fromServer(server)
  const checkout = findCheckout(process.cwd(), ONDECK_PROJECT || undefined)
  const wrapUp = await (ONDECK_FROM
    ? gatherFile(checkout, ONDECK_FROM)
    : gatherFound(checkout, findCandidates(checkout)))
  return wrapUp && unreconciled(wrapUp, GITHUB_API_URL, Date.now())
}

/** The list that `astro build` puts in the page: from `ONDECK_FROM`, else the configured server, else this folder. Mode `blank` has none. */
export async function builtList(mode: string): Promise<string> {
  const brief = mode === 'blank' ? undefined : await lastList()
  const view = { now: Date.now(), projects: [] }
  return String(await (brief ? listHtml(brief, view) : welcomeHtml(view)))
}
