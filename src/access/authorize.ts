import { OndeckError } from '../errors.ts'
import { allows, type Caller, type Scope } from './scopes.ts'

/** The part of an operation's declaration that says who may call it. */
interface Rules {
  scope: Scope
  engine: string
  checksProjects?: true
}

/** Whether the caller may see a project. What belongs to no project is only for a token without limits. */
export function maySee({ projects }: Caller, project: string | null | undefined): boolean {
  return !projects || projects.includes(project?.toLowerCase() ?? '')
}

export const mayReadHistory = (caller: Pick<Caller, 'history'>): boolean => caller.history !== false

export function requireProject(caller: Caller, project: string | null | undefined): void {
  if (maySee(caller, project)) return
  const advice = project ? '' : ' Name the project.'
  throw new OndeckError('forbidden', `The token "${caller.name}" is only for ${caller.projects?.join(', ')}.${advice}`)
}

export function requireHistory(caller: Caller): void {
  if (mayReadHistory(caller)) return
  throw new OndeckError('forbidden', `The token "${caller.name}" was made with --no-history, so it is for lists only.`)
}

/** Whether some input exists with which the caller may call this operation. */
export function mayCall(caller: Pick<Caller, 'scope' | 'history'>, operation: Rules): boolean {
  return allows(caller.scope, operation.scope) && (operation.engine !== 'history' || mayReadHistory(caller))
}

/** The half of `authorize` that needs no input. */
export function authorizeOperation(caller: Caller, operation: Rules): void {
  if (!allows(caller.scope, operation.scope)) {
    throw new OndeckError(
      'forbidden',
      `This needs a token with scope ${operation.scope}; "${caller.name}" has ${caller.scope}.`,
    )
  }
  if (operation.engine === 'history') requireHistory(caller)
}

/** Throws unless the caller may make this call. Every engine asks, and so does the edge before it answers from KV. */
export function authorize(caller: Caller, operation: Rules, input: { project?: unknown }): void {
  authorizeOperation(caller, operation)
  const project = typeof input.project === 'string' ? input.project : undefined
  // With no project named, only a handler that keeps to the caller's projects by itself may go on.
  if (project || !operation.checksProjects) requireProject(caller, project)
}
