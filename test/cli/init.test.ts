import { existsSync, lstatSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { parse } from 'smol-toml'
import { afterEach, beforeEach, describe, expect, test } from 'vitest'
import { putOnPath } from '../agents/on-path.ts'
import { claudeRecord, jsonLines } from '../history/logs.ts'
import { createUser, type User } from '../support/cli.ts'

const AGENTS = ['claude', 'codex', 'copilot', 'cursor', 'gemini', 'opencode', 'pi']

let user: User
let bin: string
const read = (name: string) => readFileSync(join(user.repo, name), 'utf8')
const readJson = (name: string) => JSON.parse(read(name))
const untracked = () => user.git(['status', '--porcelain', '-uall', '--ignored'])

function link(name: string, target: string) {
  mkdirSync(dirname(join(user.repo, name)), { recursive: true })
  symlinkSync(target, join(user.repo, name))
}

beforeEach(() => {
  user = createUser()
  bin = putOnPath(user)
  // Git is all that is needed besides, and an agent on the developer's machine must not be found.
  symlinkSync('/usr/bin/git', join(bin, 'git'))
  user.env.PATH = bin
})
afterEach(() => user.remove())

test.each([[[]], [['--global']]])('can be run twice and undone for every agent, given %j', async (scope) => {
  expect((await user.json(['init', ...AGENTS, ...scope])).changed.length).toBeGreaterThanOrEqual(20)
  expect(await user.json(['init', ...AGENTS, ...scope])).toEqual({ changed: [] })
  expect((await user.run(['doctor'])).stdout.match(/Hooks /g)).toHaveLength(AGENTS.length)

  const { changed } = await user.json(['init', '--remove', ...scope])
  expect(changed.filter(existsSync)).toEqual([])
  expect(untracked()).toBe('')
})

test('names the files that it wrote or removed', async () => {
  user.write('.claude/settings.json', '{ "model": "opus" }')
  expect((await user.run(['init', 'claude'])).stdout).toContain('\n  Wrote .mcp.json\n')
  const { stdout } = await user.run(['init', '--remove'])
  expect(stdout).toContain('\n  Removed .mcp.json\n')
  expect(stdout).toContain(`\n  Wrote ${join('.claude', 'settings.json')}\n`)
})

test('the doctor tells how to take back a no to the MCP server in Claude Code', async () => {
  user.write('.claude/settings.local.json', '{ "disabledMcpjsonServers": ["ondeck"] }')
  await user.run(['init', 'claude'])
  const { checks } = await user.json(['doctor'])
  expect(checks.at(-1)).toMatchObject({ state: 'note', fix: expect.stringContaining('disabledMcpjsonServers') })
})

describe('with no name', () => {
  test('sets up the agents that have a program or settings here, and uploads earlier sessions', async () => {
    writeFileSync(join(bin, 'gemini'), '')
    const log = jsonLines(claudeRecord('user', 'Feed the walrus', { cwd: user.repo }))
    user.write('../user/.claude/projects/web/3f2b8a10-1c2d-4e5f-8a9b-0c1d2e3f4a5b.jsonl', log)

    const { stdout } = await user.run(['init'])
    expect(stdout.match(/^\S.*?(?= opens)/gm)).toEqual(['Claude Code', 'Gemini CLI'])
    expect(existsSync(join(user.repo, '.codex'))).toBe(false)
    await expect
      .poll(async () => (await user.json(['session', 'search', 'walrus'])).hits, { timeout: 30_000 })
      .toHaveLength(1)
  })

  test('says so when there is none', async () => {
    expect(await user.run(['init'])).toMatchObject({ code: 1, stderr: expect.stringContaining('No coding agent') })
  })
})

describe('settings in JSON', () => {
  test('keep their other members, indentation, line ends and byte-order mark', async () => {
    const theirs = { model: 'opus', hooks: { Stop: [{ hooks: [{ type: 'command', command: 'say done' }] }] } }
    const before = `\uFEFF${JSON.stringify(theirs, null, '\t')}\n`.replaceAll('\n', '\r\n')
    user.write('.claude/settings.json', before)

    await user.run(['init', 'claude'])
    const { model, hooks } = JSON.parse(read('.claude/settings.json').slice(1))
    expect(model).toBe('opus')
    expect(Object.keys(hooks).sort()).toEqual(['SessionEnd', 'SessionStart', 'Stop', 'UserPromptSubmit'])
    expect(hooks.Stop).toHaveLength(2)
    expect(untracked()).toContain('!! .claude/settings.local.json')

    await user.run(['init', 'claude', '--remove'])
    expect(read('.claude/settings.json')).toBe(before)
    expect(untracked()).toBe('?? .claude/settings.json\n')
  })

  test('keep their comments', async () => {
    const before = '{\n  // Mine\n  "ui": { "theme": "dark" } /* too */\n}\n'
    user.write('.gemini/settings.json', before)
    await user.run(['init', 'gemini'])
    expect(read('.gemini/settings.json')).toMatch(/\/\/ Mine.*"BeforeAgent".*"timeout": 5000/s)
    await user.run(['init', 'gemini', '--remove'])
    expect(read('.gemini/settings.json').replace(/\s/g, '')).toBe(before.replace(/\s/g, ''))
  })

  test("keep a hook, a server and a prompt that are the user's own", async () => {
    const hook = { type: 'command', command: 'ONDECK_HOME=/data ondeck hook' }
    const servers = JSON.stringify({ mcpServers: { ondeck: { type: 'http', url: 'https://ondeck.example/mcp' } } })
    user.write('.claude/settings.json', JSON.stringify({ hooks: { Stop: [{ hooks: [hook] }] } }))
    user.write('.mcp.json', servers)
    user.write('.claude/commands/ondeck-wrapup.md', 'My own words')

    expect((await user.run(['init', 'claude'])).stdout).toMatch(/Kept your own .*ondeck-wrapup\.md/)
    expect(readJson('.claude/settings.json').hooks.Stop).toEqual([{ hooks: [hook] }])
    expect(read('.mcp.json')).toBe(servers)
    expect(read('.claude/commands/ondeck-wrapup.md')).toBe('My own words')
  })

  test.each(['ondeck hook', "/usr/bin/node '/opt/my tools/ondeck.cjs' hook"])(
    'of version 0.1, with the hook `%s`, are replaced in their places',
    async (command) => {
      const theirs = { hooks: [{ type: 'command', command: 'say done' }] }
      const hooks = { Stop: [{ hooks: [{ type: 'command', command, timeout: 7 }] }, theirs] }
      user.write('.codex/hooks.json', JSON.stringify({ hooks }))
      const skill = '.agents/skills/ondeck-wrapup/SKILL.md'
      user.write(skill, '2. Write the next hand-off over the file that the draft names, or in HANDOFF.md.')

      await user.run(['init', 'codex'])
      const ours = {
        command: expect.stringMatching(/^command -v ondeck/),
        commandWindows: expect.any(String),
        timeout: 7,
      }
      expect(readJson('.codex/hooks.json').hooks.Stop).toMatchObject([{ hooks: [ours] }, theirs])
      expect(read(skill)).toContain('Create or change no file')
    },
  )
})

describe("Codex's settings", () => {
  const CONFIG = '.codex/config.toml'
  const OTHER = '[mcp_servers.other]\ncommand = "other"\n'

  test('come back as they were', async () => {
    const before = `# Mine\nmodel = "o9"\nbig = 9007199254740993\nnote = """\n[mcp_servers.ondeck]\n"""\n\n${OTHER}`
    user.write(CONFIG, before)
    await user.run(['init', 'codex'])
    expect(read(CONFIG).startsWith(before)).toBe(true)
    expect(read(CONFIG)).toMatch(/env_vars = .*"ONDECK_HOME".*"GITHUB_API_URL"/)
    await user.run(['init', 'codex', '--remove'])
    expect(read(CONFIG)).toBe(before)
  })

  const KEYS = 'command = "old"\n\n# Slow disk\nstartup_timeout_sec = 30\nargs = [\n  "x",\n]\nenv_vars = ["MINE"]\n'
  const INLINE = '{ command = "old", startup_timeout_sec = 30, env_vars = ["MINE"], env = { A = "b" } }'
  const TABLES = `[mcp_servers.ondeck] # mine\n${KEYS}\n${OTHER}\n[mcp_servers.ondeck.env]\nA = "b"\n`
  test.each([
    ['under a header, with a sub-table', TABLES],
    ['with Windows line ends', TABLES.replaceAll('\n', '\r\n')],
    ['under a quoted header', `${OTHER}  [ mcp_servers."ondeck" ]\n${KEYS}env.A = "b"`],
    ['inline', `[mcp_servers]\nondeck = ${INLINE}\nother.command = "other"\n`],
    ['inside an inline table', `mcp_servers = { ondeck = ${INLINE}, other = { command = "other" } }\n`],
  ])("keep the user's keys in an entry written %s, and lose all of it on --remove", async (_how, before) => {
    user.write(CONFIG, before)
    await user.run(['init', 'codex'])
    const env_vars = expect.arrayContaining(['MINE', 'ONDECK_URL'])
    expect(parse(read(CONFIG)).mcp_servers).toEqual({
      ondeck: { command: 'ondeck', args: ['mcp'], env_vars, startup_timeout_sec: 30, env: { A: 'b' } },
      other: { command: 'other' },
    })
    expect(read(CONFIG).match(/#.*/g)).toEqual(before.match(/#.*/g))
    expect(await user.json(['init', 'codex'])).toEqual({ changed: [] })

    user.write(CONFIG, before)
    await user.run(['init', 'codex', '--remove'])
    expect(parse(read(CONFIG))).toEqual({ mcp_servers: { other: { command: 'other' } } })
  })
})

describe('changes no file, and names the cause', () => {
  test.each([
    ['.mcp.json is not valid JSON', () => user.write('.mcp.json', '{"mcpServers": {,}}')],
    ['must be a list', () => user.write('.claude/settings.json', '{"hooks": {"Stop": {}}}')],
    ['.claude is a file, where the agent needs a folder', () => user.write('.claude', '')],
    [
      'ondeck-wrapup.md is a link that leads out',
      () => link('.claude/commands/ondeck-wrapup.md', '../../../user/.bashrc'),
    ],
    ['.claude is a link that leads out', () => link('.claude', '../user')],
    ['.mcp.json is a link that leads out', () => link('.mcp.json', '.git/config')],
    ['settings.json is a link that leads out', () => link('.claude/settings.json', '/dev/zero')],
    ['is a link to something that does not exist', () => link('.mcp.json', '../user/.zshenv')],
  ])('when %s', async (cause, spoil) => {
    user.write('../user/.bashrc', 'mine')
    spoil()
    const before = untracked()
    expect(await user.run(['init', 'claude'])).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) })
    expect(untracked()).toBe(before)
    expect(read('../user/.bashrc')).toBe('mine')
  })
})

test("follows a link among the user's own settings, and leaves it one", async () => {
  user.write('../dotfiles/claude.json', '{"model": "opus"}')
  link('../user/.claude/settings.json', '../../dotfiles/claude.json')
  await user.run(['init', 'claude', '--global'])
  expect(lstatSync(join(user.repo, '../user/.claude/settings.json')).isSymbolicLink()).toBe(true)
  expect(readJson('../dotfiles/claude.json')).toMatchObject({ model: 'opus', hooks: { Stop: [{}] } })
})

test("sets up the other agents when one's settings are faulty", async () => {
  user.write('.codex/config.toml', 'model = ')
  const outcome = await user.run(['init', 'codex', 'pi'])
  expect(outcome).toMatchObject({ code: 1, stderr: expect.stringContaining('config.toml is not valid TOML') })
  expect(readJson('.pi/mcp.json').mcpServers.ondeck.command).toBe('ondeck')
})
