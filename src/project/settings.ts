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
  /** False for a project hosted elsewhere, whose name may belong to a stranger on GitHub. */
  github?: boolean
}

/** The repository that a project's bare numbers belong to. */
export const repositoryOf = (project: string, settings: Settings): string | null =>
  project.includes('/') && settings.github !== false ? project : null
