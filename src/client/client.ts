/** ondeck on the user's machine: a checkout, and the backend that keeps its list. */
import { type Backend, type Deadline, deadlineIn } from './backend/backend.ts'
import type { Checkout } from './checkout.ts'

export interface Client {
  /** `ONDECK_HOME`. */
  home: string
  backend: Backend
  /** The working folder's checkout, with `--project` applied. */
  checkout(): Checkout
  /** Every call that is made with this client has this deadline. See `within`. */
  readonly deadline?: Deadline
}

/** The same client, but one that waits for a server no longer than `ms` from now. */
export const within = ({ home, backend, checkout }: Client, ms: number): Client => ({
  home,
  backend,
  checkout,
  deadline: deadlineIn(ms),
})

/** A project, and where in it the caller works. */
export interface Place {
  project: string
  branch?: string
  checkout?: string
}

/** What tells the store which of a project's lists is this checkout's own. */
export function placeOf(client: Client): Place {
  const { project, branch, id, foreign } = client.checkout()
  return foreign ? { project } : { project, branch, checkout: id }
}
