import { OndeckError } from '../errors.ts'
import type { Sql } from '../storage/sql.ts'
import { digest } from '../text/digest.ts'
import { iso, MINUTE } from '../text/phrases.ts'
import type { Caller, Scope } from './scopes.ts'
import { newSecret } from './secret.ts'

const PAIRING_MS = 10 * MINUTE
/** How long the browser that used a code may send it again: after a double tap, it drops the first answer's cookie. */
const SECOND_TAP_MS = MINUTE

export interface Token extends Caller {
  id: string
  created_at: string
}

/** A token as it is kept: only its SHA-256 is. */
export interface HashedToken extends Token {
  hash: string
}

/** A bearer token is known by its hash, and a cookie by its token's id. */
export type TokenKey = { hash: string } | { id: string }

/** The browser that uses a pairing code. */
export interface Browser {
  /** For a pairing that was given no name. */
  name: string
  /** A random value that only this browser's copy of the sign-in form holds. */
  secret?: string
}

export interface Tokens {
  create(allowed: Omit<Caller, 'name'> & { name?: string }): Token & { token: string }
  list(): HashedToken[]
  find(key: TokenKey): HashedToken | undefined
  revoke(id: string): void
  /** A code that one browser can exchange for a sign-in. */
  offerPairing(scope: Scope, name?: string): { code: string; expires_at: string }
  /** Uses a code up, and gives the token that stands for the paired browser. */
  acceptPairing(code: string, browser: Browser): Token
}

type TokenRow = Omit<HashedToken, 'projects' | 'history'> & { projects: string | null; history: number }

interface PairingRow {
  name: string
  scope: Scope
  token: string | null
  browser: string | null
}

const fromRow = ({ projects, history, ...row }: TokenRow): HashedToken => ({
  ...row,
  ...(projects !== null && { projects: JSON.parse(projects) }),
  history: history === 1,
})

/** What a token allows, without its id and hash. */
export const callerOf = ({ name, scope, projects, history }: Token): Caller => ({ name, scope, projects, history })

export const withoutHash = ({ hash: _hash, ...token }: HashedToken): Token => token

export function createTokens(sql: Sql, now: () => number): Tokens {
  const create: Tokens['create'] = ({ scope, name, projects, history = true }) => {
    if (scope === 'admin' && (projects || !history)) {
      throw new OndeckError(
        'invalid',
        'An admin token can make other tokens and export everything, so it cannot be limited. Use scope write.',
      )
    }
    const token = newSecret()
    const id = newSecret('').slice(0, 12)
    const made = { id, name: name ?? `${scope}-${id.slice(0, 4)}`, scope, created_at: iso(now()) }
    sql.run(
      'INSERT INTO tokens (id, name, scope, hash, created_at, projects, history) VALUES (?, ?, ?, ?, ?, ?, ?)',
      id,
      made.name,
      scope,
      digest(token),
      made.created_at,
      projects ? JSON.stringify(projects) : null,
      Number(history),
    )
    return { ...made, ...(projects && { projects }), history, token }
  }

  function find(key: TokenKey): HashedToken | undefined {
    const row =
      'id' in key
        ? sql.get<TokenRow>('SELECT * FROM tokens WHERE id = ?', key.id)
        : sql.get<TokenRow>('SELECT * FROM tokens WHERE hash = ? LIMIT 1', key.hash)
    return row?.hash ? fromRow(row) : undefined
  }

  /** Makes the browser's token. A code that was used gives that token again, but only to the same browser. */
  function pair(codeHash: string, offer: PairingRow, { name, secret }: Browser): HashedToken | undefined {
    if (offer.token) return secret && offer.browser === digest(secret) ? find({ id: offer.token }) : undefined
    const { id } = create({ scope: offer.scope, name: offer.name || name })
    sql.run(
      'UPDATE pairings SET token = ?, browser = ?, expires_at = ? WHERE hash = ?',
      id,
      secret ? digest(secret) : null,
      iso(now() + SECOND_TAP_MS),
      codeHash,
    )
    return find({ id })
  }

  return {
    create,
    find,
    list: () => sql.all<TokenRow>("SELECT * FROM tokens WHERE hash != '' ORDER BY created_at, id").map(fromRow),
    revoke(id) {
      // The row stays, without its hash, so that importing an earlier export does not bring the token back.
      if (sql.get("UPDATE tokens SET hash = '' WHERE id = ? AND hash != '' RETURNING id", id)) return
      throw new OndeckError('not_found', `There is no token ${id}. \`ondeck token list\` shows the ids.`)
    },
    offerPairing(scope, name = '') {
      const offer = { code: newSecret(), expires_at: iso(now() + PAIRING_MS) }
      sql.run('DELETE FROM pairings WHERE expires_at <= ?', iso(now()))
      sql.run(
        'INSERT INTO pairings (hash, name, expires_at, scope) VALUES (?, ?, ?, ?)',
        digest(offer.code),
        name,
        offer.expires_at,
        scope,
      )
      return offer
    },
    acceptPairing: (code, browser) =>
      sql.transaction(() => {
        const hash = digest(code)
        const offer = sql.get<PairingRow>('SELECT * FROM pairings WHERE hash = ? AND expires_at > ?', hash, iso(now()))
        const paired = offer && pair(hash, offer, browser)
        if (paired) return withoutHash(paired)
        throw new OndeckError('unauthorized', 'This link was used or has expired. Run `ondeck pair` for a new one.')
      }),
  }
}
