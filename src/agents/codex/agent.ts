import { digest } from '../../text/digest.ts'
import type { Agent, JudgeCommand, Machine, Obstacle, SettingsFile, SetupTarget } from '../agent.ts'
import { type Fields, fieldsOf, listOf, parseJson, stringOf } from '../format.ts'
import { runsHook } from '../hook.ts'
import { hooksFor, posixHook, powerShellHook, serverStart, VARIABLES } from '../launch.ts'
import { WRAP_UP_NAME, wrapUpMarkdown } from '../wrap-up.ts'
import { codexFormat } from './transcript.ts'

const codexFolder = ({ env, home }: Machine): string => env.CODEX_HOME || `${home}/.codex`
const folderOf = ({ machine, root }: SetupTarget): string => (root ? `${root}/.codex` : codexFolder(machine))
const userConfig = (machine: Machine): Fields => machine.settings(`${codexFolder(machine)}/config.toml`)

/** Not ondeck's own, but `gh` needs them to find its token, and Node to trust a company's proxy. */
const MORE_VARIABLES = ['GH_CONFIG_DIR', 'XDG_CONFIG_HOME', 'DBUS_SESSION_BUS_ADDRESS', 'NODE_EXTRA_CA_CERTS']

function files(target: SetupTarget): SettingsFile[] {
  const { machine, root = machine.home, launch } = target
  const commands = { command: posixHook(launch), commandWindows: powerShellHook(launch) }
  const hooks = hooksFor((timeout) => ({ type: 'command', ...commands, timeout }))
  return [
    { kind: 'hooks', path: `${folderOf(target)}/hooks.json`, hooks, grouped: true },
    {
      kind: 'servers',
      path: `${folderOf(target)}/config.toml`,
      table: 'mcp_servers',
      start: serverStart(launch),
      // Codex gives a server only the variables that are named here.
      defaults: { env_vars: [...VARIABLES, ...MORE_VARIABLES] },
    },
    { kind: 'prompt', path: `${root}/.agents/skills/${WRAP_UP_NAME}/SKILL.md`, text: wrapUpMarkdown(launch) },
  ]
}

/** What Codex notes of a trusted hook: a digest of its definition, with defaults filled in and keys in order. */
function trustHash(event: string, matcher: unknown, hook: Fields, command: unknown): string {
  const { async = false, statusMessage, timeout = event === 'session_end' ? 1 : 600, type } = hook
  const definition = { event_name: event, hooks: [{ async, command, statusMessage, timeout, type }], matcher }
  return `sha256:${digest(JSON.stringify(definition))}`
}

/** Codex runs a hook only once the user has trusted it in its present form. */
function untrustedHooks(target: SetupTarget): Obstacle | undefined {
  const path = `${folderOf(target)}/hooks.json`.replaceAll('\\', '/')
  const states = Object.entries(fieldsOf(fieldsOf(userConfig(target.machine).hooks).state))
  const stateAt = new Map(states.map(([key, state]) => [key.replaceAll('\\', '/'), fieldsOf(state)]))

  /** Codex knows a hook by its file, its event, the number of its group, and its number in that. */
  function hasUntrustedHook(event: string, group: unknown, groupIndex: number): boolean {
    const { matcher, hooks } = fieldsOf(group)
    return listOf(hooks)
      .map(fieldsOf)
      .some((hook, index) => {
        const state = stateAt.get(`${path}:${event}:${groupIndex}:${index}`) ?? {}
        const hashes = [hook.command, hook.commandWindows].map((command) => trustHash(event, matcher, hook, command))
        const isTrusted = state.enabled !== false && hashes.includes(stringOf(state.trusted_hash))
        return runsHook(stringOf(hook.command)) && !isTrusted
      })
  }

  const untrusted = Object.entries(fieldsOf(target.machine.settings(path).hooks)).filter(([name, groups]) => {
    const snakeCase = name.replace(/\B[A-Z]/g, '_$&').toLowerCase()
    return listOf(groups).some((group, index) => hasUntrustedHook(snakeCase, group, index))
  })
  if (!untrusted.length) return undefined
  return {
    detail: `not trusted yet, so they do not run (${untrusted.map(([name]) => name).join(', ')})`,
    fix: "Start codex here, trust the folder, then trust ondeck's hooks under /hooks.",
  }
}

/** The server that version 0.1 set up is given none of ondeck's variables. */
function withheldVariables(target: SetupTarget): Obstacle | undefined {
  const { env, settings } = target.machine
  const server = fieldsOf(fieldsOf(settings(`${folderOf(target)}/config.toml`).mcp_servers).ondeck)
  const given = [...listOf(server.env_vars), ...Object.keys(fieldsOf(server.env))]
  const withheld = VARIABLES.filter((name) => env[name] && !given.includes(name))
  if (!server.command || !withheld.length) return undefined
  const fix = `Run \`ondeck init codex${target.root ? '' : ' --global'}\` again.`
  return { detail: `its hooks see ${withheld.join(', ')}, and its MCP server does not`, fix }
}

/** A model's entry in Codex's catalogue gives it tools that no setting takes away. */
const NO_MODEL_TOOLS = {
  shell_type: 'disabled',
  apply_patch_tool_type: null,
  supports_search_tool: false,
  experimental_supported_tools: [],
  tool_mode: null,
  multi_agent_version: null,
}
const TOOL_FEATURES = new Set([
  'apps',
  'browser_use',
  'code_mode',
  'code_mode_only',
  'computer_use',
  'goals',
  'hooks',
  'image_generation',
  'memories',
  'multi_agent',
  'multi_agent_v2',
  'plugins',
  'shell_tool',
  'tool_suggest',
  'view_image',
])

/** The user's own settings stay in force, since they name the model and its provider. */
function judge(folder: string, machine: Machine): JudgeCommand {
  const { models } = fieldsOf(parseJson(machine.output(['codex', 'debug', 'models'])))
  const catalogue = { models: listOf(models).map((model) => ({ ...fieldsOf(model), ...NO_MODEL_TOOLS })) }
  // Codex refuses the name of a feature that its version lacks.
  const known = machine.output(['codex', 'features', 'list']).match(/^\w+/gm) ?? []
  const servers = Object.keys(fieldsOf(userConfig(machine).mcp_servers))
  const settings = [
    `model_catalog_json=${JSON.stringify(`${folder}/models.json`)}`,
    `mcp_servers={${servers.map((name) => `${JSON.stringify(name)}={enabled=false}`).join(',')}}`,
    'web_search="disabled"',
    'tools.experimental_request_user_input.enabled=false',
    ...known.filter((name) => TOOL_FEATURES.has(name)).map((name) => `features.${name}=false`),
  ]
  const options = ['--ephemeral', '--skip-git-repo-check', '--sandbox', 'read-only']
  return {
    command: ['codex', 'exec', ...options, ...settings.flatMap((setting) => ['-c', setting])],
    files: { [`${folder}/models.json`]: JSON.stringify(catalogue) },
  }
}

export const codex: Agent = {
  title: 'Codex',
  format: codexFormat,
  logs: {
    places: (machine) => ['sessions', 'archived_sessions'].map((name) => `${codexFolder(machine)}/${name}`),
    jsonLines: true,
  },
  setup: {
    program: 'codex',
    folder: codexFolder,
    files,
    next: `shows your list with your first prompt, once you trust its hooks (/hooks). End a session with $${WRAP_UP_NAME}.`,
    obstacle: (target) => untrustedHooks(target) ?? withheldVariables(target),
  },
  judge,
}
