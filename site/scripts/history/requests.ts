/** The page's address, and the requests that the history pages make. */
import { type ErrorBody, messageOf, OndeckError } from '../../../src/errors.ts'
import { leaveRefused } from '../device.ts'
import { byId, setText } from '../dom.ts'

const TIMEOUT_MS = 30_000

export type QueryFields = Record<string, string | number | boolean | null | undefined>

/** Without the fields that have no value. */
export function queryString(query: QueryFields): string {
  const given = Object.entries(query).filter(([, value]) => (value ?? '') !== '')
  return String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])))
}

/** These fields of the page's address. */
export function fromAddress<Name extends string>(names: readonly Name[]): Partial<Record<Name, string>> {
  const given = [...new URLSearchParams(location.search)].filter(
    ([name, value]) => value && names.includes(name as Name),
  )
  return Object.fromEntries(given) as Partial<Record<Name, string>>
}

/** Changes fields of the page's address, and adds no step to the browser's history. */
export function changeAddress(changes: QueryFields): void {
  const query = queryString({ ...Object.fromEntries(new URLSearchParams(location.search)), ...changes })
  history.replaceState(history.state, '', query ? `?${query}` : location.pathname)
}

/** Reads one of history's routes. Whatever it throws has a message that can be shown. */
export async function readHistory<Answer>(path: string, query: QueryFields): Promise<Answer> {
  const address = `/api/history/${path}?${queryString(query)}`
  const response = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => undefined)
  if (!response) throw new OndeckError('unavailable', 'The server cannot be reached.')
  if (response.status === 401) await leaveRefused()
  const answer: { error?: ErrorBody; engine?: string } | undefined = await response.json().catch(() => undefined)
  if (answer?.error?.code) throw OndeckError.fromJSON(answer.error)
  if (!answer || !response.ok) throw new OndeckError('unavailable', 'The server did not answer properly.')
  if (answer.engine) throw new OndeckError('unavailable', `History cannot be read: ${answer.engine}`)
  return answer as Answer
}

export type PageTask = () => Promise<void>

/**
 * Runs a page's tasks one at a time, since each starts from what the last one left.
 * One that fails leaves the page as it is, and is offered again.
 *
 * @param refresh The task that runs unasked. Its success does not hide the failure of one that the reader asked for.
 */
export function createRunner(refresh: PageTask): (task: PageTask) => Promise<void> {
  let queue = Promise.resolve()
  let failed: PageTask | undefined

  async function attempt(task: PageTask): Promise<void> {
    const mayReport = task !== refresh || !failed || failed === refresh
    try {
      await task()
      if (mayReport) failed = undefined
    } catch (error) {
      if (!mayReport) return
      failed = task
      setText(byId('problem-text'), messageOf(error))
    }
    byId('problem').hidden = !failed
  }

  function run(task: PageTask): Promise<void> {
    queue = queue.then(() => attempt(task))
    return queue
  }
  byId('retry').addEventListener('click', () => failed && run(failed))
  return run
}
