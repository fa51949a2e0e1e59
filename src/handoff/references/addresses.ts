/** Reads and writes the addresses of one GitHub. */
export interface Addresses {
  /** The repository that an address is in, with the number of its issue, pull request or discussion if it has one. */
  read(url: string): { repository: string; number?: string } | undefined
  /** The address of a reference or of a repository. */
  write(ref: string): string
}

const PATH =
  /^\/([\w-]{1,39}\/[\w.-]{1,100}?)(?:\.git)?(?:\/(?:issues|pulls?|discussions)\/([1-9]\d{0,8}))?(?:[/?#]|$)/i

const schemeless = (url: string): string => url.replace(/^(?:https?:\/\/)?(?:www\.)?/i, '').toLowerCase()

export function addressesOf(webUrl = 'https://github.com'): Addresses {
  const base = webUrl.replace(/\/$/, '')
  const host = schemeless(base)
  return {
    read(url) {
      const address = schemeless(url.slice(0, 400))
      const [, repository, number] = (address.startsWith(host) && PATH.exec(address.slice(host.length))) || []
      return repository && !/^(?:orgs|users)\//.test(repository) ? { repository, number } : undefined
    },
    write: (ref) => `${base}/${ref.replace('#', '/issues/')}`,
  }
}

/** An address typed as plain text, without the punctuation that follows it. */
const BARE_URL =
  /(?:https?:\/\/|(?<![\w./-])(?:www\.)?github\.com\/)(?:[\w~:/?#@!$&*+,;=%.-]|\([\w%.,-]*\)){0,2000}(?:[\w/=]|\([\w%.,-]*\))/gi

/** A quick test that every text with such an address passes. */
const MAY_HOLD_URL = /:\/\/|\.com\//i

export const bareUrlsIn = (text: string): RegExpExecArray[] =>
  MAY_HOLD_URL.test(text) ? [...text.matchAll(BARE_URL)] : []
