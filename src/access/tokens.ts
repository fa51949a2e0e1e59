import { OndeckError } from '../errors.ts'
import type { Sql } from '../storage/sql.ts'
import { digest } from '../text/digest.ts'
import { iso, MINUTE } from '../text/phrases.ts'
import type { Caller, Scope } from './scopes.ts'
import { newSecret } from './secret.ts'

const PAIRING_MS = 10 * MINUTE

export interface Token extends Caller {
  id: string
  created_at: string
}

/** A token as it is kept: only its SHA-256 is. */
export interface HashedToken extends Token {
  hash: string
}

export interface Tokens {
  create(scope: Scope, name?: string): Token & { token: string }
  list(): HashedToken[]
  revoke(id: string): void
  /** A code that one browser can exchange, once, for a read-only sign-in. */
  offerPairing(name: string): { code: string; expires_at: string }
  /** Uses a code up, and gives the token that stands for the paired browser. */
  acceptPairing(code: string): Token
}

export function createTokens(sql: Sql, now: () => number): Tokens {
  function create(scope: Scope, name?: string): Token & { token: string } {
    const token = newSecret()
    const id = newSecret('').slice(0, 12)
    const made = { id, name: name ?? `${scope}-${id.slice(0, 4)}`, scope, created_at: iso(now()) }
    sql.run(
      'INSERT INTO tokens (id, name, scope, hash, created_at) VALUES (?, ?, ?, ?, ?)',
      id,
      made.name,
      scope,
      digest(token),
      made.created_at,
    )
    return { ...made, token }
  }

  return {
    create,
    list: () => sql.all("SELECT * FROM tokens WHERE hash != '' ORDER BY created_at, id"),
    revoke(id) {
      // The row stays, without its hash, so that importing an earlier export does not bring the token back.
      if (sql.get("UPDATE tokens SET hash = '' WHERE id = ? AND hash != '' RETURNING id", id)) return
      throw new OndeckError('not_found', `There is no token ${id}. \`ondeck token list\` shows the ids.`)
    },
    offerPairing(name) {
      const offer = { code: newSecret(), expires_at: iso(now() + PAIRING_MS) }
      sql.run('DELETE FROM pairings WHERE expires_at <= ?', iso(now()))
      sql.run(
        'INSERT INTO pairings (hash, name, expires_at) VALUES (?, ?, ?)',
        digest(offer.code),
        name,
        offer.expires_at,
      )
      return offer
    },
    acceptPairing: (code) =>
      sql.transaction(() => {
        const query = 'DELETE FROM pairings WHERE hash = ? AND expires_at > ? RETURNING name'
        const offer = sql.get<{ name: string }>(query, digest(code), iso(now()))
        if (!offer)
          throw new OndeckError('unauthorized', 'This link was used or has expired. Run `ondeck pair` for a new one.')
        const { token: _unused, ...paired } = create('read', offer.name)
        return paired
      }),
  }
}

/** What a token allows, without its id and hash. */
export const callerOf = ({ name, scope, projects, history }: Token): Caller => ({ name, scope, projects, history })
