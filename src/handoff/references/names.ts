import { BRANCHES_AND_FOLDERS, COUNTED_THINGS, NAMED_SERIES, NOT_SHORT_NAMES } from '../lexicon/references.ts'
import type { ReadOptions } from '../types.ts'
import { type Addresses, addressesOf, bareUrlsIn } from './addresses.ts'
import { isListed } from './bare-numbers.ts'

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
  /** The project is on another host, so that a repository's name alone does not mean GitHub's. */
  onOtherHost: boolean
  /** No name is known but that of the project's own repository, as in most hand-offs. */
  knowsOnlyOwn: boolean
  get(name: string): Name | undefined
  /** The repository of that name that the project's owner would have. */
  sibling(name: string): string | null
}

/** A link's text and target, in Markdown or HTML. */
const LINK =
  /\[([^[\]\n]{1,200})\](?:\(<?|: +)([^\s()<>]{1,400})|<a\s[^<>]{0,200}?href=["']([^"']{1,400})["'][^<>]{0,200}>([^<>]{1,200})/gi
/** A link's text that names a number: "api#7", "api PR 7". */
const NAMED = /^[*`]*([\w.-]+?)(#|[ -](?:PR|issue) ?#?| #)(\d+)/i
/** A definition that `definitionsFor` wrote. */
const DEFINED = /\[([\w.-]{1,100})([#?])\]: (\S{1,400})/g
/** "acme/api#7" and "api#7" */
const SLUG = /(?<![\w./#-])([\w-]{1,39}\/[\w.-]{1,100})#\d/g
const JOINED = /(?<![\w./#-])([a-z][\w-]{1,99})#\d/gi

/** A quick test that every text with a match of those two passes. */
const HAS_JOINED_NUMBER = /[\w.-]#\d/

/** Whether the word in `step#2` names a series, and so no repository. */
export const isSeriesName = (name: string): boolean => isListed(COUNTED_THINGS, name) || isListed(NAMED_SERIES, name)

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

  const joining = texts.filter((text) => HAS_JOINED_NUMBER.test(text))
  for (const text of joining) for (const [, slug] of text.matchAll(SLUG)) see(slug?.toLowerCase())
  for (const text of texts) {
    for (const [url] of bareUrlsIn(text)) see(addresses.read(url)?.repository)
    for (const [, label, target, href, anchor] of text.matchAll(LINK)) {
      const { repository, number } = addresses.read(target ?? href ?? '') ?? {}
      const [, name, joint, written] = NAMED.exec((label ?? anchor ?? '').toLowerCase()) ?? []
      if (!repository || !name || written !== number || NOT_SHORT_NAMES.has(name)) continue
      learn(taught, name, repository, joint === '#' || repository.split(/[/._-]/).includes(name))
    }
    for (const [, name = '', sign, target = ''] of text.matchAll(DEFINED)) {
      const repository = addresses.read(target)?.repository
      if (repository) learn(taught, name.toLowerCase(), repository, sign === '#')
    }
  }

  const sibling = (name: string): string | null => own && `${own.split('/')[0]}/${name.toLowerCase()}`
  const names = new Map(seen)
  // Once the hand-off has written "api#7", its "api #8" can no longer be taken for the project's own.
  for (const [, written = ''] of joining.flatMap((text) => [...text.matchAll(JOINED)])) {
    const name = written.toLowerCase()
    if (names.has(name) || NOT_SHORT_NAMES.has(name) || isSeriesName(name)) continue
    names.set(name, { repository: sibling(name), sure: false })
  }
  const ownName = own?.split('/')[1] ?? ''
  if (own) names.set(ownName, { repository: own, sure: true })
  for (const [name, meaning] of taught) names.set(name, meaning)
  for (const [name, repository] of Object.entries(options.aliases ?? {})) {
    names.set(name.toLowerCase(), { repository: repository.toLowerCase(), sure: true })
  }
  return {
    ...addresses,
    own,
    onOtherHost: options.onOtherHost ?? false,
    knowsOnlyOwn: [...names].every(([name, { repository, sure }]) => name === ownName && repository === own && sure),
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

/** Whether `a/b` may be a repository, and is not plainly a branch, a folder or "CI/CD". */
export const mayBeSlug = (text: string): boolean =>
  /^[a-z][\w-]{1,38}\/[\w.-]{2,100}$/i.test(text) &&
  !BRANCHES_AND_FOLDERS.has(text.toLowerCase().split('/')[0] ?? '') &&
  /\/.*[a-z]/.test(text)
