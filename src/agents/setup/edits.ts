import { parse, stringify } from 'smol-toml'
import { messageOf, OndeckError } from '../../errors.ts'
import { parseJsonObject } from '../../text/json.ts'
import { shellLine } from './launcher.ts'

/**
 * Gives a file's new text from its old one; empty stands for no file.
 * `launch` starts ondeck, and is undefined to take ondeck out.
 */
export type Edit = (text: string, launch: string[] | undefined, path: string) => string

interface HookGroup {
  hooks?: { type?: string; command?: string; timeout?: number }[]
}

/** Seconds. Codex allows SessionEnd three at most. */
const HOOK_TIMEOUTS = { SessionStart: 10, UserPromptSubmit: 5, Stop: 5, SessionEnd: 3 }

const isOurHook = (command = ''): boolean => /(^|[\s/\\])ondeck(\.cjs)?'? hook$/.test(command)

/** Changes one member of a JSON file, and keeps the others, the indentation and the line ends. */
function editMember<Value>(
  text: string,
  path: string,
  member: string,
  change: (entries: Record<string, Value>) => void,
): string {
  const settings = parseJsonObject(text.trim() || '{}', path)
  const before = JSON.stringify(settings)
  const entries = parseJsonObject(JSON.stringify(settings[member] ?? {}), `"${member}" in ${path}`) as Record<
    string,
    Value
  >
  const hadAny = Object.keys(entries).length > 0
  change(entries)
  if (Object.keys(entries).length) settings[member] = entries
  else if (hadAny) delete settings[member]
  if (JSON.stringify(settings) === before) return text
  if (!Object.keys(settings).length) return ''
  const edited = `${JSON.stringify(settings, null, /^[ \t]+/m.exec(text)?.[0] ?? 2)}\n`
  return text.includes('\r\n') ? edited.replaceAll('\n', '\r\n') : edited
}

export const editHooks: Edit = (text, launch, path) =>
  editMember<HookGroup[]>(text, path, 'hooks', (events) => {
    for (const [event, timeout] of Object.entries(HOOK_TIMEOUTS)) {
      const before = events[event] ?? []
      if (!Array.isArray(before)) throw new OndeckError('invalid', `"hooks.${event}" in ${path} must be a list.`)
      const groups = before.flatMap((group): HookGroup[] => {
        if (!group.hooks?.some(({ command }) => isOurHook(command))) return [group]
        const others = group.hooks.filter(({ command }) => !isOurHook(command))
        return others.length ? [{ ...group, hooks: others }] : []
      })
      if (launch) groups.push({ hooks: [{ type: 'command', command: shellLine([...launch, 'hook']), timeout }] })
      if (groups.length) events[event] = groups
      else if (before.length) delete events[event]
    }
  })

const serverOf = ([command, ...args]: string[]): object => ({ command, args: [...args, 'mcp'] })

export const editMcpJson: Edit = (text, launch, path) =>
  editMember<object>(text, path, 'mcpServers', (servers) => {
    if (launch) servers.ondeck = { ...servers.ondeck, type: 'stdio', ...serverOf(launch) }
    else delete servers.ondeck
  })

/** Edits the text and not the parsed file, so that the user's comments and order stay. */
export const editMcpToml: Edit = (text, launch, path) => {
  const ours = /^\[mcp_servers\.ondeck\][ \t]*\r?\n(?:[ \t]*[^[#\s].*(?:\r?\n|$))*/m
  const table = launch ? `${stringify({ mcp_servers: { ondeck: serverOf(launch) } }).trim()}\n` : ''
  const edited = ours.test(text)
    ? text.replace(ours, () => table).replace(/(\r?\n)+$/, '$1')
    : [text.trimEnd(), table].filter(Boolean).join(table ? '\n\n' : '')
  try {
    parse(edited)
  } catch (error) {
    throw new OndeckError('invalid', `${path} is not valid TOML: ${messageOf(error).split('\n')[0]}`)
  }
  return launch || ours.test(text) ? edited : text
}

export const editWrapUpCommand: Edit = (_text, launch) => {
  if (!launch) return ''
  const ondeck = shellLine(launch)
  return `---
name: ondeck-wrapup
description: End the session by writing the hand-off and publishing it with ondeck.
---

1. Run \`${ondeck} wrapup --draft\`. It prints today's list, reconciled with GitHub.
2. Write the next hand-off over the file that the draft names, or in HANDOFF.md. Put the open work under "## Next steps", the most important first, one item a line. Keep the wording of items that still stand, drop what is finished, and add what this session left open. Name each issue and pull request as #12 or owner/repo#12, and only in an item that is finished when it closes.
3. Run \`${ondeck} wrapup FILE\` with that file, and show the list that it prints.
`
}
