/** How each real agent is pointed at the scripted model and run without a terminal. Every key is made up. */
import { spawn } from 'node:child_process'
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import type { Desk } from './desk.ts'
import type { Step } from './model.ts'

export interface Driver {
  name: string
  /** Where two versions of one agent are run. */
  title?: string
  prepare(desk: Desk): void
  /** What a user does once, after `ondeck init`, to let the agent use the project's settings. */
  trust?(desk: Desk): Promise<void>
  /** The command that takes one prompt, which follows it. A call that would need permission is refused. */
  ask: string
  /** Makes the command that reopens a session into one that takes a prompt. */
  askResumed(resume: string): string
  /** Options that allow the shell and ondeck's tools. */
  allowing?: string
  shell(command: string): Step
  tool(name: string, input?: object): Step
  /** The command that starts the wrap-up, if it is not `ask` with `/ondeck-wrapup`. */
  wrapUp?: string
  /** Set where that command opens the interactive screen. */
  terminal?: { keys: string }
  /** What the model does first, where the agent does not wait for its MCP servers. */
  waiting?: Step[]
  /** What the model does before it has the wrap-up's prompt. */
  beforeWrapUp?: Step[]
}

export const claude: Driver = {
  name: 'claude',
  prepare({ env, model }) {
    const settings = { ANTHROPIC_BASE_URL: model.url, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' }
    Object.assign(env, settings, { ANTHROPIC_API_KEY: 'made-up' })
  },
  ask: 'claude --permission-mode default -p',
  askResumed: (resume) => `${resume} --permission-mode default -p`,
  allowing: '--allowedTools Bash,mcp__ondeck',
  shell: (command) => ({ tool: 'Bash', input: { command } }),
  tool: (name, input = {}) => ({ tool: `mcp__ondeck__${name}`, input }),
}

/** Asks Codex itself for its hooks, with the digests by which it would trust them. */
async function codexHooks({ env, repo }: Desk): Promise<{ key: string; currentHash: string }[]> {
  const server = spawn('codex', ['app-server'], { env, cwd: repo, stdio: ['pipe', 'pipe', 'ignore'] })
  const hello = { id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } }
  const question = { id: 2, method: 'hooks/list', params: { cwds: [repo] } }
  server.stdin.write(`${JSON.stringify(hello)}\n${JSON.stringify(question)}\n`)
  for await (const line of createInterface(server.stdout)) {
    const { id, result } = JSON.parse(line)
    if (id !== question.id) continue
    server.stdin.end()
    return result.data[0].hooks
  }
  throw new Error('Codex did not list its hooks.')
}

export const codex: Driver = {
  name: 'codex',
  prepare({ env, model, repo, writeHome }) {
    env.SCRIPTED_KEY = 'made-up'
    // Without `exclude_slash_tmp` the sandbox could write to a home in the temporary folder, as it cannot to a real one.
    writeHome(
      '.codex/config.toml',
      `model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
sandbox_workspace_write.exclude_slash_tmp = true

[model_providers.scripted]
name = "scripted"
base_url = "${model.url}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"

[projects."${repo}"]
trust_level = "trusted"
`,
    )
  },
  async trust(desk) {
    for (const { key, currentHash } of await codexHooks(desk)) {
      const table = `\n[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`
      appendFileSync(join(desk.userHome, '.codex/config.toml'), table)
    }
  },
  ask: 'codex exec --sandbox workspace-write',
  askResumed: (resume) => resume.replace('codex resume', 'codex exec resume'),
  // Its default model calls every tool from a script.
  shell: (cmd) => ({ script: `text((await tools.exec_command(${JSON.stringify({ cmd })})).output)` }),
  tool: (name, input = {}) => ({ script: `text(await tools.mcp__ondeck__${name}(${JSON.stringify(input)}))` }),
  wrapUp: "codex exec --sandbox workspace-write '$ondeck-wrapup'",
}

export const gemini: Driver = {
  name: 'gemini',
  prepare({ env, model, repo, writeHome }) {
    Object.assign(env, { GEMINI_API_KEY: 'made-up', GOOGLE_GEMINI_BASE_URL: model.url })
    writeHome('.gemini/settings.json', {
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false },
      model: { name: 'gemini-2.5-flash' },
    })
    writeHome('.gemini/trustedFolders.json', { [repo]: 'TRUST_FOLDER' })
  },
  ask: 'gemini -p',
  askResumed: (resume) => `${resume} -p`,
  allowing: '--allowed-tools run_shell_command',
  shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
  tool: (name, input = {}) => ({ tool: `mcp_ondeck_${name}`, input }),
  // With -p it puts a hook's text before the prompt, and then sees no command there.
  wrapUp: 'gemini -i /ondeck-wrapup',
  terminal: { keys: '' },
}

export const opencode: Driver = {
  name: 'opencode',
  prepare({ env, model, writeHome }) {
    const offline = {
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      npm_config_offline: 'true',
    }
    Object.assign(env, offline, { ANTHROPIC_API_KEY: 'made-up' })
    writeHome('.config/opencode/opencode.json', {
      autoupdate: false,
      share: 'disabled',
      model: 'anthropic/claude-sonnet-4-5',
      provider: { anthropic: { options: { baseURL: `${model.url}/v1` } } },
    })
  },
  ask: 'opencode run',
  askResumed: (resume) => resume.replace('opencode --session', 'opencode run --session'),
  shell: (command) => ({ tool: 'bash', input: { command, description: 'A command' } }),
  tool: (name, input = {}) => ({ tool: `ondeck_${name}`, input }),
  wrapUp: 'opencode run --command ondeck-wrapup',
}

export const opencode2: Driver = {
  ...opencode,
  title: 'opencode 2',
  ask: 'opencode2 run',
  askResumed: (resume) => resume.replace('opencode --session', 'opencode2 run --session'),
  shell: (command) => ({ tool: 'shell', input: { command, description: 'A command' } }),
  tool: (name, input = {}) => ({
    tool: 'execute',
    input: { code: `return tools.ondeck.${name}(${JSON.stringify(input)})` },
  }),
  waiting: [
    { tool: 'execute', input: { code: "await tools.ondeck.brief({}); return 'ready-' + 6 * 7" }, until: 'ready-42' },
  ],
  // `run` takes no command, and `--prompt` waits for Enter.
  wrapUp: 'opencode2 --prompt /ondeck-wrapup',
  terminal: { keys: '\r' },
}

export const copilot: Driver = {
  name: 'copilot',
  prepare({ env, model, repo, writeHome }) {
    writeHome('.copilot/config.json', { trustedFolders: [repo] })
    Object.assign(env, {
      COPILOT_OFFLINE: 'true',
      COPILOT_MODEL: 'claude-sonnet-4.5',
      COPILOT_PROVIDER_TYPE: 'anthropic',
      COPILOT_PROVIDER_BASE_URL: model.url,
      COPILOT_PROVIDER_API_KEY: 'made-up',
    })
  },
  ask: 'copilot -p',
  askResumed: (resume) => `${resume} -p`,
  allowing: '--allow-all-tools',
  shell: (command) => ({ tool: 'bash', input: { command, description: 'A command' } }),
  tool: (name, input = {}) => ({ tool: `ondeck-${name}`, input }),
  // Its one permission prompt is for the tool that publishes.
  wrapUp: "copilot -p /ondeck-wrapup --allow-tool 'ondeck(wrapup)'",
  beforeWrapUp: [{ tool: 'skill', input: { skill: 'ondeck-wrapup' } }],
}

export const pi: Driver = {
  name: 'pi',
  prepare({ env, model, writeHome }) {
    env.PI_OFFLINE = '1'
    const scripted = { baseUrl: model.url, api: 'anthropic-messages', apiKey: 'made-up', models: [{ id: 'scripted' }] }
    writeHome('.pi/agent/models.json', { providers: { scripted } })
    writeHome('.pi/agent/settings.json', { defaultProvider: 'scripted', defaultModel: 'scripted' })
  },
  ask: 'pi --approve -p',
  askResumed: (resume) => `${resume} --approve -p`,
  shell: (command) => ({ tool: 'bash', input: { command } }),
  tool: (name, input = {}) => ({ tool: `mcp__ondeck__${name}`, input }),
}

export const DRIVERS = [claude, codex, gemini, opencode, opencode2, copilot, pi].map((driver) => ({
  title: driver.name,
  ...driver,
}))
