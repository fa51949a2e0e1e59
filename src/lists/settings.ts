export const PROJECT_NAME = /^(?=.{1,140}$)[\w.-]+(\/[\w.-]+)?$/
export const PROJECT_NAME_RULE = 'use OWNER/REPO, or a name of letters, digits, ".", "_" and "-"'

/** A project's `.ondeck.json`, as the store keeps it. */
export interface Settings {
  /** Short names for repositories: `{ web: 'acme/web' }`. */
  aliases?: Record<string, string>
  /** More repositories (`acme/api`) or whole owners (`acme`) whose news is wanted. */
  watch?: string[]
  /** The Discussions category that is the ideas inbox; in the project's own repository unless one is named. */
  ideas?: { repository?: string; category: string }
  /** The host of the git remote, where the project's name comes from that. */
  host?: string
  /** The repository of the remote named `upstream`, where that is another. */
  upstream?: string
}

/** Where people read the GitHub whose API is at `apiUrl`. */
export const webUrlOf = (apiUrl: string | undefined): string | undefined =>
  apiUrl && /\/api\/v3\/?$|\/\/api\./.test(apiUrl) ? new URL(apiUrl).origin.replace('//api.', '//') : undefined

/** Why a project's bare numbers may not be those of the GitHub repository of its name; a wrong one could strike. */
export function doubtAbout(
  project: string,
  { host, upstream }: Settings,
  apiUrl: string | undefined,
): string | undefined {
  if (!project.includes('/')) return `"${project}" is not a repository on GitHub`
  const github = new URL(webUrlOf(apiUrl) ?? 'https://github.com').hostname
  // `github.com-work` and a name with no dot are aliases from an SSH configuration.
  const alias = host && !host.includes('.') && !/gitlab|bitbucket|codeberg|gitea/.test(host)
  if (host && !alias && !host.includes(github)) return `the remote is on ${host}, not on ${github}`
  return upstream && `they may be this fork's or those of ${upstream}`
}

/** The repository that a project's bare numbers belong to. */
export const repositoryOf = (project: string, settings: Settings, apiUrl: string | undefined): string | null =>
  doubtAbout(project, settings, apiUrl) ? null : project
