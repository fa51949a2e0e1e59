import { type Addresses, addressesOf, BARE_URL } from './addresses.ts'
import type { ReadOptions } from './types.ts'

/** What a short name stands for. */
export interface Name {
  /** Null if the hand-off uses it for two repositories. */
  repository: string | null
  /** It was set or written as a name, and is not only a word that a repository happens to have too. */
  sure: boolean
  /** It comes from the hand-off's own links. */
  learned: boolean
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
const SLUG = /(?<![\w./#-])([\w-]{1,39}\/[\w.-]{1,100})#\d/g
const COMMON =
  /^(?:prs?|issues?|pull|gh|the|see|in|of|fix(?:es)?|closes?|merged?|review|land|draft|open|bug|epic|ticket|discussion|upstream)$/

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
      learned: true,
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
  }

  const names = new Map(seen)
  if (own) names.set(own.split('/')[1] ?? '', { repository: own, sure: true, learned: false })
  for (const [name, meaning] of taught) names.set(name, meaning)
  for (const [name, repository] of Object.entries(options.aliases ?? {})) {
    names.set(name.toLowerCase(), { repository: repository.toLowerCase(), sure: true, learned: false })
  }
  return {
    ...addresses,
    own,
    get: (name) => names.get(name.toLowerCase()),
    sibling: (name) => own && `${own.split('/')[0]}/${name.toLowerCase()}`,
  }
}

const BRANCH_OR_FOLDER =
  /^(?:feat|feature|fix|bugfix|hotfix|chore|docs|perf|refactor|release|tests?|ci|origin|claude|codex|src|lib|apps|packages|scripts|and)\//i

/** Whether `a/b` may be a repository, and is not plainly a branch, a folder or "CI/CD". */
export const mayBeSlug = (text: string): boolean =>
  /^[a-z][\w-]{1,38}\/[\w.-]{2,100}$/i.test(text) && !BRANCH_OR_FOLDER.test(text) && /\/.*[a-z]/.test(text)
