/** A project's name and settings, and what they say of where its references are. */
import { GITHUB_COM, hostOfApi, hostOfRemote, webUrlOf } from '../github/hosts.ts'

export const PROJECT_NAME = /^(?=.{1,140}$)[\w.-]+(\/[\w.-]+)*$/
export const PROJECT_NAME_RULE = 'use OWNER/REPO, HOST/OWNER/REPO, or a name of letters, digits, ".", "_" and "-"'

/** A project's `.ondeck.json`, as the store keeps it. */
export interface Settings {
  /** Short names for repositories: `{ web: 'acme/web' }`. */
  aliases?: Record<string, string>
  /** More repositories (`acme/api`) or whole owners (`acme`) whose news is wanted. */
  watch?: string[]
  /** The Discussions category that is the ideas inbox; in the project's own repository unless one is named. */
  ideas?: { repository?: string; category: string }
  /** The host of the git remote, unless `.ondeck.json` names the project's repository. */
  host?: string
  /** The repository of the remote named `upstream`, where that is another. */
  upstream?: string
  /** Made-up work that shows what ondeck does. No request can set this. */
  example?: true
}

export const EXAMPLE_PROJECT = 'example'
/** Where the example's references lead, so that none points to a real repository. */
export const EXAMPLE_WEB_URL = 'https://example.com'

/**
 * The name of the project that a git remote stands for. Only a project on github.com goes without its host.
 *
 * @example
 * projectOfRemote('github.com', 'Acme/Web') // 'acme/web'
 * projectOfRemote('gitlab.com', 'acme/tools/web') // 'gitlab.com/acme/tools/web'
 */
export function projectOfRemote(writtenHost: string, path: string): string {
  const host = hostOfRemote(writtenHost)
  const steps = path.toLowerCase().match(/[\w.-]+/g) ?? []
  return (host === GITHUB_COM ? steps.slice(-2) : [host, ...steps]).join('/')
}

/** The name that a project of format 1 has now: that format left out the host. */
export function upgradedName(project: string, { host }: Settings): string {
  // A host with no dot may be any name from an SSH configuration, github.com's included.
  return host?.includes('.') && project.split('/').length === 2 ? projectOfRemote(host, project) : project
}

const namesHost = (project: string): boolean => project.split('/').length > 2

/** A project's name without its host, as its own references spell it. */
export const pathOf = (project: string): string =>
  namesHost(project) ? project.slice(project.indexOf('/') + 1) : project

/** The host that a project is on, if that is not the GitHub at `apiUrl`. Nothing of such a host is looked up. */
function otherHostOf(project: string, settings: Settings, apiUrl: string | undefined): string | undefined {
  const written = namesHost(project) ? project.split('/')[0] : settings.host
  const host = written && hostOfRemote(written)
  return host && host !== hostOfApi(apiUrl) ? host : undefined
}

/** Why a project's bare numbers may not be those of the GitHub repository of its name; a wrong one could strike. */
export function doubtAbout(project: string, settings: Settings, apiUrl: string | undefined): string | undefined {
  if (settings.example) return undefined
  const host = otherHostOf(project, settings, apiUrl)
  if (host) return `the remote is on ${host}, not on ${hostOfApi(apiUrl)}`
  if (pathOf(project).split('/').length !== 2) return `"${project}" is not a repository on GitHub`
  return settings.upstream && `they may be this fork's or those of ${settings.upstream}`
}

/** The repository that a project's bare numbers belong to. */
export const repositoryOf = (project: string, settings: Settings, apiUrl: string | undefined): string | null =>
  doubtAbout(project, settings, apiUrl) ? null : pathOf(project)

/** What the reader needs to know of a project to resolve its references. */
export const referenceOptionsOf = (project: string, settings: Settings, apiUrl: string | undefined) => ({
  repository: repositoryOf(project, settings, apiUrl),
  aliases: settings.aliases,
  webUrl: settings.example ? EXAMPLE_WEB_URL : webUrlOf(apiUrl),
  onOtherHost: otherHostOf(project, settings, apiUrl) !== undefined,
})
