/** Narrowest first: each scope allows what the ones before it do. */
export const SCOPES = ['read', 'edit', 'revise', 'write', 'admin'] as const

export type Scope = (typeof SCOPES)[number]

export interface Caller {
  /** The token's name, which is kept as the author of what it writes. */
  name: string
  scope: Scope
  /** The only projects that it may see or change, in lower case. Absent for all of them. */
  projects?: string[]
  /** False where it may see nothing that comes from a session's log. */
  history?: boolean
}

/** The holder of the admin token, and the user of the embedded store. */
export const OWNER: Caller = { name: 'owner', scope: 'admin' }

export const allows = (held: Scope, needed: Scope): boolean => SCOPES.indexOf(held) >= SCOPES.indexOf(needed)
