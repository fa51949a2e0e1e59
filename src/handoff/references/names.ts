import type { ReadOptions } from '../types.ts'
import { type Addresses, addressesOf, BARE_URL } from './addresses.ts'
import { isOrdinal } from './ordinals.ts'

/** What a short name stands for. */
export interface Name {
  /** Null if the hand-off uses it for two repositories. */
  repository: string | null
  /** It was set or written as a name, and is not only a word that a repository happens to have too. */
  sure: boolean
}

/** All that a reference is resolved against. */
export interface Names extends Addresses {
  /** The project's repository, in lower case. */
  own: string | null
  get(name: string): Name | undefined
  /** The repository of that name that the project's owner would have. */
  sibling(name: string): string | null
}

const LINK =
  /\[([^[\]\n]{1,200})\](?:\(<?|: +)([^\s()<>]{1,400})|<a\s[^<>]{0,200}?href=["']([^"']{1,400})["'][^<>]{0,200}>([^<>]{1,200})/gi
const NAMED = /^[*`]*([\w.-]+?)(#|[ -](?:PR|issue) ?#?| #)(\d+)/i
const DEFINED = /\[([\w.-]{1,100})([#?])\]: (\S{1,400})/g
const SLUG = /(?<![\w./#-])([\w-]{1,39}\/[\w.-]{1,100})#\d/g
const JOINED = /(?<![\w./#-])([a-z][\w-]{1,99})#\d/gi
const COMMON =
  /^(?:prs?|issues?|pull|gh|the|see|in|of|fix(?:es)?|closes?|merged?|review|land|draft|open|bug|epic|ticket|discussions?|upstream|pkcs)$/

/** Learns short names from the links of a hand-off's sources. */
export function namesOf(texts: string[], options: ReadOptions): Names {
  const addresses = addressesOf(options.webUrl)
  const own = options.repository?.toLowerCase() ?? null
  const seen = new Map<string, Name>()
  const taught = new Map<string, Name>()
  const learn = (names: Map<string, Name>, name: string, repository: string, sure: boolean): void => {
    const known = names.get(name) ?? { repository, sure }
    names.set(name, {
      repository: known.repository === repository ? repository : null,
      sure: sure || known.sure,
    })
  }
  const see = (repository: string | undefined): void => {
    if (repository) learn(seen, repository.split('/')[1] ?? '', repository, false)
  }

  for (const text of texts) {
    for (const [url] of text.matchAll(BARE_URL)) see(addresses.read(url)?.repository)
    for (const [, slug] of text.matchAll(SLUG)) see(slug?.toLowerCase())
    for (const [, label, target, href, anchor] of text.matchAll(LINK)) {
      const { repository, number } = addresses.read(target ?? href ?? '') ?? {}
      const [, name, joint, written] = NAMED.exec((label ?? anchor ?? '').toLowerCase()) ?? []
      if (!repository || !name || written !== number || COMMON.test(name)) continue
      learn(taught, name, repository, joint === '#' || repository.split(/[/._-]/).includes(name))
    }
    for (const [, name = '', mark, target = ''] of text.matchAll(DEFINED)) {
      const repository = addresses.read(target)?.repository
      if (repository) learn(taught, name.toLowerCase(), repository, mark === '#')
    }
  }

  const sibling = (name: string): string | null => own && `${own.split('/')[0]}/${name.toLowerCase()}`
  const names = new Map(seen)
  // Once the hand-off has written "api#7", its "api #8" can no longer be taken for the project's own.
  for (const [, written = ''] of texts.flatMap((text) => [...text.matchAll(JOINED)])) {
    const name = written.toLowerCase()
    if (names.has(name) || COMMON.test(name) || isOrdinal('', name, '')) continue
    names.set(name, { repository: sibling(name), sure: false })
  }
  if (own) names.set(own.split('/')[1] ?? '', { repository: own, sure: true })
  for (const [name, meaning] of taught) names.set(name, meaning)
  for (const [name, repository] of Object.entries(options.aliases ?? {})) {
    names.set(name.toLowerCase(), { repository: repository.toLowerCase(), sure: true })
  }
  return {
    ...addresses,
    own,
    get: (name) => names.get(name.toLowerCase()),
    sibling,
  }
}

/** Link definitions, which Markdown does not show, that teach `wanted` the short names that `text` uses. */
export function definitionsFor(text: string, names: Names, wanted: Names): string[] {
  return [...new Set(text.toLowerCase().match(/[\w-]+(?:\.[\w-]+){0,5}/g))].flatMap((word) => {
    const { repository, sure } = names.get(word) ?? {}
    const known = wanted.get(word)
    if (!repository || (known?.repository === repository && known.sure === sure)) return []
    return `[${word}${sure ? '#' : '?'}]: ${names.write(repository)}`
  })
}

const BRANCH_OR_FOLDER =
  /^(?:feat|feature|fix|bugfix|hotfix|chore|docs|perf|refactor|release|tests?|ci|origin|claude|codex|src|lib|apps|packages|scripts|and)\//i

/** Whether `a/b` may be a repository, and is not plainly a branch, a folder or "CI/CD". */
export const mayBeSlug = (text: string): boolean =>
  /^[a-z][\w-]{1,38}\/[\w.-]{2,100}$/i.test(text) && !BRANCH_OR_FOLDER.test(text) && /\/.*[a-z]/.test(text)
