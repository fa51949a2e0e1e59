import { type Dialect, runsHook, type Surroundings, usualDialect } from '../hook.ts'

export const claudeFolder = ({ env, home }: Surroundings): string => env.CLAUDE_CONFIG_DIR || `${home}/.claude`

/** The settings files of a session that was started in `folder`. The personal one is at the repository's root. */
function settingsFiles(folder: string, surroundings: Surroundings): string[] {
  const names = folder.split(/[\\/]/)
  const above = names.map((_, index) => names.slice(0, index + 1).join('/')).reverse()
  const root = above.find((at) => surroundings.read(`${at}/.git/HEAD`) ?? surroundings.read(`${at}/.git`)) ?? folder
  return [
    `${folder}/.claude/settings.json`,
    `${root}/.claude/settings.local.json`,
    `${claudeFolder(surroundings)}/settings.json`,
  ]
}

/** Claude Code runs a plugin's hook beside the same hook in its settings. The plugin's then keeps quiet. */
export const claudePluginDialect: Dialect = {
  ...usualDialect,
  recognises: (_payload, { env }) => Boolean(env.CLAUDE_PLUGIN_ROOT),
  decode(payload, surroundings) {
    const event = usualDialect.decode(payload, surroundings)
    const files = settingsFiles(event.startFolder ?? event.folder ?? '.', surroundings)
    const isRepeat = files.some((path) => runsHook(surroundings.read(path) ?? ''))
    return isRepeat ? { session: event.session } : event
  },
}
