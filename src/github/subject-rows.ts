import type { Sql } from '../storage/sql.ts'
import { mergeFacts, type Observation, type SubjectFacts } from './facts.ts'
import { isOwner, repositoryOf, suffixOf } from './names.ts'

/** From `at` on, a repository's or a reference's `name` means `target`. Where the two are equal it means itself. */
export interface Move {
  name: string
  target: string
  at: string
}

export type SubjectRows = ReturnType<typeof openSubjectRows>

const MAX_HOPS = 16

/** The stored subjects and their former names. It keeps what it reads, so open it for each read or transaction. */
export function openSubjectRows(sql: Sql) {
  const moves = new Map(sql.all<Move>('SELECT name, target, at FROM delta_moves').map((move) => [move.name, move]))
  /** The references and repositories whose rows or names have been written since it was opened. */
  const written = new Set<string>()
  const targetOf = (name: string) => moves.get(name)?.target ?? name

  function follow(name: string, step: (name: string) => string): string {
    let current = name
    for (let hop = 0; hop < MAX_HOPS && step(current) !== current; hop++) current = step(current)
    return current
  }

  /** A transferred thread has a move of its own. Any other reference moves with its repository. */
  function nextName(name: string): string {
    const target = targetOf(name)
    return target === name ? targetOf(repositoryOf(name)) + suffixOf(name) : target
  }

  /** The present name of a reference or repository. */
  const resolve = (name: string): string => follow(name, nextName)

  /** By reference, so that a row that is both named by an item and in a watched repository is read once. */
  const factsRead = new Map<string, SubjectFacts>()

  function select(condition: string, ...values: string[]): Observation[] {
    const query = `SELECT ref, facts FROM delta_subjects WHERE ${condition}`
    return sql.all<{ ref: string; facts: string }>(query, ...values).map(({ ref, facts: text }) => {
      const facts: SubjectFacts = JSON.parse(text)
      factsRead.set(ref, facts)
      return { ref, facts }
    })
  }

  const factsOf = (ref: string): SubjectFacts => factsRead.get(ref) ?? select('ref = ?', ref)[0]?.facts ?? {}

  /** The rows whose key is `scope`, then `separator`, then anything: a range of the primary key. */
  function startingWith(scope: string, separator: '/' | '#' | '@'): Observation[] {
    const nextCharacter = String.fromCharCode(separator.charCodeAt(0) + 1)
    return select('ref >= ? AND ref < ?', scope + separator, scope + nextCharacter)
  }

  /** All subjects of an owner, or of a repository. */
  const within = (scope: string): Observation[] =>
    isOwner(scope) ? startingWith(scope, '/') : [...startingWith(scope, '#'), ...startingWith(scope, '@')]

  function observe(observation: Observation): void {
    const ref = resolve(observation.ref)
    const facts = mergeFacts(factsOf(ref), observation.facts)
    if (!facts) return
    const head = facts.state?.value.state === 'open' ? (facts.head?.value ?? null) : null
    sql.run('INSERT OR REPLACE INTO delta_subjects VALUES (?, ?, ?)', ref, head, JSON.stringify(facts))
    factsRead.delete(ref)
    written.add(ref)
  }

  function remove(ref: string): void {
    sql.run('DELETE FROM delta_subjects WHERE ref = ?', ref)
    factsRead.delete(ref)
  }

  function saveMove(move: Move): void {
    if ((moves.get(move.name)?.at ?? '') > move.at) return
    moves.set(move.name, move)
    written.add(move.name)
    sql.run('INSERT OR REPLACE INTO delta_moves VALUES (?, ?, ?)', move.name, move.target, move.at)
  }

  function move({ name, target, at }: Move): void {
    if (targetOf(name) === target || (moves.get(name)?.at ?? '') > at) return
    const affected = suffixOf(name) ? select('ref = ?', resolve(name)) : within(name)
    saveMove({ name, target, at })
    // Ends any older move away from the target, as when a repository takes its first name back.
    saveMove({ name: target, target, at })
    for (const { ref, facts } of affected) {
      remove(ref)
      observe({ ref: suffixOf(name) ? name : ref, facts })
    }
  }

  return {
    written,
    resolve,
    /** Where to ask for a reference: GitHub follows a renamed repository by itself, but not a transferred issue. */
    afterTransfers: (ref: string): string => follow(ref, targetOf),
    /** Every name that resolves to this present one, itself included. */
    namesOf(current: string): Set<string> {
      const former = [...moves.keys()].map((name) => (suffixOf(name) ? name : name + suffixOf(current)))
      return new Set([current, ...former.filter((name) => resolve(name) === current)])
    },
    factsOf,
    within,
    all: (): Observation[] => select('1'),
    /** The open pull requests whose newest commit this is. */
    withHead: (sha: string): string[] => select('head = ?', sha).map(({ ref }) => ref),
    observe,
    move,
    remove,
    keepMoves(needed: (name: string) => boolean): void {
      const unneeded = [...moves.keys()].filter((name) => !needed(resolve(name)))
      for (const name of unneeded) sql.run('DELETE FROM delta_moves WHERE name = ?', name)
    },
  }
}
