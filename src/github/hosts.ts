/** Which GitHub an API address or a git remote means, and which token belongs to it. */

export const GITHUB_COM = 'github.com'

const LOOPBACK = /^(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])$/

export const isLoopback = (hostname: string): boolean => LOOPBACK.test(hostname)

/** Where people read the GitHub whose API is at `apiUrl`. An API on loopback stands in for github.com. */
export function webUrlOf(apiUrl: string | undefined): string {
  const api = apiUrl && URL.canParse(apiUrl) ? new URL(apiUrl) : undefined
  if (!api || isLoopback(api.hostname)) return `https://${GITHUB_COM}`
  // Enterprise Server answers under /api/v3 of its own host; the others have a host for the API.
  return api.pathname.startsWith('/api/v3') ? api.origin : api.origin.replace('//api.', '//')
}

/** @example hostOfApi('https://git.example.com/api/v3') // 'git.example.com' */
export const hostOfApi = (apiUrl: string | undefined): string => new URL(webUrlOf(apiUrl)).hostname

/** `gitlab.com-work`: a host, and the account that an SSH configuration uses for it. */
const HOST_AND_ACCOUNT = /^(.+\.(?:com|org|net|io))[-_][\w-]+$/
/** `github-work`, `gh`: with no dot, these can only be names from an SSH configuration. */
const GITHUB_ALIAS = /^(?:[\w-]*github[\w-]*|gh(?:[-_][\w-]*)?)$/

/** The host that a git remote is on, without the spellings that only SSH has for it. */
export function hostOfRemote(written: string): string {
  const host = written.toLowerCase().replace(HOST_AND_ACCOUNT, '$1')
  if (host.endsWith(`.${GITHUB_COM}`) || GITHUB_ALIAS.test(host)) return GITHUB_COM
  return host.replace(/^(?:www|ssh|altssh)\.(?=.+\.)/, '')
}

/** The host that an SSH configuration gives for an alias; the alias itself if it gives none. */
export function hostOfSshAlias(alias: string, sshConfig: string): string {
  let applies = false
  for (const line of sshConfig.toLowerCase().split('\n')) {
    const [keyword, ...values] = line.trim().split(/[\s="]+/)
    if (keyword === 'host' || keyword === 'match') applies = values.includes(alias.toLowerCase())
    if (applies && keyword === 'hostname' && values[0]) return values[0].replace('%h', alias)
  }
  return alias
}

const CLOUD_VARIABLES = ['GH_TOKEN', 'GITHUB_TOKEN'] as const
const SERVER_VARIABLES = ['GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN'] as const

type TokenVariable = (typeof CLOUD_VARIABLES)[number] | (typeof SERVER_VARIABLES)[number]

export type GitHubEnvironment = { [name in TokenVariable | 'GITHUB_API_URL']?: string }

/** The variables that `gh` takes a token from for the GitHub at `apiUrl`, in its order. */
function tokenVariablesOf(apiUrl: string | undefined): readonly [TokenVariable, TokenVariable] {
  const host = hostOfApi(apiUrl)
  return host === GITHUB_COM || host.endsWith('.ghe.com') ? CLOUD_VARIABLES : SERVER_VARIABLES
}

/** The token that an environment holds for its own `GITHUB_API_URL`. A token for another host is never chosen. */
export const tokenIn = (environment: GitHubEnvironment): string | undefined =>
  tokenVariablesOf(environment.GITHUB_API_URL)
    .map((name) => environment[name]?.trim())
    .find(Boolean)
