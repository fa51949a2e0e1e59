/** Puts ondeck into one of an agent's files, or takes it out, and keeps all that is the user's. */
import { isDeepStrictEqual } from 'node:util'
import type { HooksFile, OwnFile, ServersFile, SettingsFile } from '../../agents/agent.ts'
import { type Fields, fieldsOf, isFields, listOf, stringOf } from '../../agents/format.ts'
import { runsHook } from '../../agents/hook.ts'
import { isWrittenHook, OWN_FILE_MARK } from '../../agents/launch.ts'
import { OndeckError } from '../../errors.ts'
import { editJsonSettings } from './json-settings.ts'
import { parseSettings } from './machine.ts'
import { editTomlServer } from './toml-settings.ts'

/** How the wrap-up prompt of version 0.1 can be told, which had no mark. */
const EARLIER_PROMPT = 'Write the next hand-off over the file that the draft names'

const commandOf = (hook: unknown): string => stringOf(fieldsOf(hook).command ?? fieldsOf(hook).bash)
const isOurs = (hook: unknown): boolean => runsHook(commandOf(hook))
const hooksIn = (entry: unknown): unknown[] => listOf(fieldsOf(entry).hooks ?? entry)
const isEmpty = (fields: Fields): boolean => Object.keys(fields).length === 0

/** Whether settings hold a hook of ondeck's. */
export const hasHooks = (settings: Fields): boolean =>
  Object.values(fieldsOf(settings.hooks)).some((entries) => listOf(entries).flatMap(hooksIn).some(isOurs))

function tableIn(settings: Fields, name: string, path: string): Fields {
  const table = settings[name] ?? {}
  if (isFields(table)) return { ...table }
  throw new OndeckError('invalid', `"${name}" in ${path} must be an object.`)
}

/** A table that has lost its last member goes too. */
function withTable(settings: Fields, name: string, table: Fields): Fields {
  const { [name]: old, ...others } = settings
  if (!isEmpty(table)) return { ...settings, [name]: table }
  return isEmpty(fieldsOf(old)) ? settings : others
}

/** Applies `change` to each of ondeck's hooks in an event's list. A group that it empties goes. */
function mapOurs(entries: unknown[], change: (hook: Fields) => Fields[]): unknown[] {
  return entries.flatMap((entry) => {
    const { hooks } = fieldsOf(entry)
    if (!Array.isArray(hooks)) return isOurs(entry) ? change(fieldsOf(entry)) : [entry]
    const changed = mapOurs(hooks, change)
    return hooks.length && !changed.length ? [] : [{ ...fieldsOf(entry), hooks: changed }]
  })
}

/** A hook that is there stays in its place, since Codex trusts hooks by their places. So does the user's timeout. */
function withHook(entries: unknown[], hook: Fields, grouped: boolean | undefined): unknown[] {
  if (!entries.flatMap(hooksIn).some(isOurs)) return [...entries, grouped ? { hooks: [hook] } : hook]
  const commands = Object.fromEntries(Object.entries(hook).filter(([, value]) => runsHook(stringOf(value))))
  return mapOurs(entries, (old) => [isWrittenHook(commandOf(old)) ? { ...hook, ...old, ...commands } : old])
}

function editHooks(settings: Fields, file: HooksFile, install: boolean): Fields {
  const events = tableIn(settings, 'hooks', file.path)
  for (const [event, hook] of Object.entries(file.hooks)) {
    const before = events[event] ?? []
    if (!Array.isArray(before)) throw new OndeckError('invalid', `"hooks.${event}" in ${file.path} must be a list.`)
    const after = install ? withHook(before, hook, file.grouped) : mapOurs(before, () => [])
    if (after.length) events[event] = after
    else if (before.length) delete events[event]
  }
  return withTable(install ? { ...file.frame, ...settings } : settings, 'hooks', events)
}

function joinedValue(ours: unknown, theirs: unknown): unknown {
  if (Array.isArray(ours) && Array.isArray(theirs)) return [...new Set([...theirs, ...ours])]
  return isFields(ours) && isFields(theirs) ? { ...ours, ...theirs } : (theirs ?? ours)
}

function editServers(settings: Fields, file: ServersFile, install: boolean): Fields {
  const { ondeck, ...others } = tableIn(settings, file.table, file.path)
  const old = fieldsOf(ondeck)
  // The user has pointed the agent at a server's own MCP address.
  if (old.url || old.httpUrl) return settings
  if (!install) return withTable(settings, file.table, others)
  const defaults = Object.entries(file.defaults ?? {}).map(([key, value]) => [key, joinedValue(value, old[key])])
  return withTable(settings, file.table, {
    ...others,
    ondeck: { ...old, ...file.start, ...Object.fromEntries(defaults) },
  })
}

/** Whether a file of this name is there that the user has written or made their own. */
export const isUsersOwn = (text: string): boolean =>
  text.trim() !== '' && !text.includes(OWN_FILE_MARK) && !text.includes(EARLIER_PROMPT)

function editOwnFile(text: string, file: OwnFile, install: boolean): string {
  if (isUsersOwn(text)) return text
  if (!install) return ''
  // Git may have checked it out with other line ends.
  return text.replaceAll('\r\n', '\n') === file.text ? text : file.text
}

/** Gives a file's new text from its old one. Empty stands for no file. */
export function editedText(text: string, file: SettingsFile, install: boolean): string {
  if ('text' in file) return editOwnFile(text, file, install)
  const before = parseSettings(text, file.path)
  const after = file.kind === 'hooks' ? editHooks(before, file, install) : editServers(before, file, install)
  if (isDeepStrictEqual(before, after)) return text
  if (file.kind === 'servers' && file.path.endsWith('.toml')) return editTomlServer(text, file.table, before, after)

  const edited = editJsonSettings(text, before, after)
  const frame = (file.kind === 'hooks' && file.frame) || {}
  const hasComments = /\/[/*]/.test(edited)
  return !hasComments && (isEmpty(after) || isDeepStrictEqual(after, frame)) ? '' : edited
}
