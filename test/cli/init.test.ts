import { execSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'smol-toml'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { list } from '../support/app.ts'
import { createUser, type User } from '../support/cli.ts'

let user: User
const read = (name: string) => readFileSync(join(user.repo, name), 'utf8')

beforeEach(() => {
  user = createUser()
})
afterEach(() => user.remove())

test("keeps Claude Code's other settings, can be run twice, and can be undone", async () => {
  const theirs = { model: 'opus', hooks: { Stop: [{ hooks: [{ type: 'command', command: 'say done' }] }] } }
  const before = `${JSON.stringify(theirs, null, '\t')}\n`.replaceAll('\n', '\r\n')
  user.write('.claude/settings.json', before)

  await user.run(['init', 'claude'])
  const { model, hooks } = JSON.parse(read('.claude/settings.json'))
  expect([model, hooks.Stop.length, Object.keys(hooks).sort()]).toEqual([
    'opus',
    2,
    ['SessionEnd', 'SessionStart', 'Stop', 'UserPromptSubmit'],
  ])
  expect(JSON.parse(read('.mcp.json')).mcpServers.ondeck.args.at(-1)).toBe('mcp')
  expect(read('.claude/commands/ondeck-wrapup.md')).toContain('wrapup --draft')
  expect(await user.json(['init', 'claude'])).toEqual({ changed: [] })

  await user.run(['init', 'claude', '--remove'])
  expect(read('.claude/settings.json')).toBe(before)
  expect(user.git(['status', '--porcelain', '-uall'])).toBe('?? .claude/settings.json\n')
})

test('installs a hook that runs as it is written', async () => {
  user.write('HANDOFF.md', list('Work'))
  await user.run(['init', 'claude'])
  const { command } = JSON.parse(read('.claude/settings.json')).hooks.SessionStart[0].hooks[0]
  const input = JSON.stringify({ hook_event_name: 'SessionStart', session_id: 's', cwd: user.repo })
  expect(JSON.parse(execSync(command, { input, env: user.env }).toString()).systemMessage).toContain('1. Work')
})

test("keeps the comments in Codex's settings, for all projects", async () => {
  const config = '../user/.codex/config.toml'
  const before = '# Mine\nmodel = "o9"\n\n[mcp_servers.other]\ncommand = "other"\n'
  user.write(config, before)
  await user.run(['init', 'codex', '--global'])
  expect(parse(read(config))).toMatchObject({
    model: 'o9',
    mcp_servers: { other: { command: 'other' }, ondeck: { args: expect.arrayContaining(['mcp']) } },
  })
  expect(JSON.parse(read('../user/.codex/hooks.json')).hooks).toHaveProperty('SessionStart')
  expect(await user.json(['init', 'codex', '--global'])).toEqual({ changed: [] })
  await user.run(['init', 'codex', '--global', '--remove'])
  expect(read(config)).toBe(before)
})

test('changes no file when one of them is faulty', async () => {
  user.write('.mcp.json', '{"mcpServers": {,}}')
  expect(await user.run(['init', 'claude'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('.mcp.json is not valid'),
  })
  expect(existsSync(join(user.repo, '.claude'))).toBe(false)
})
