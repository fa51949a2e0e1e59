import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { createUser, ROOT, type User } from '../support/cli.ts'
import { putOnPath } from './on-path.ts'

let user: User
beforeAll(async () => {
  user = createUser()
  putOnPath(user)
  await user.run(['init', 'claude'])
})
afterAll(() => user.remove())

// `npx vitest run test/agents/plugin --update` writes them anew.
test.each([
  ['hooks/hooks.json', '.claude/settings.json'],
  ['.mcp.json', '.mcp.json'],
  ['commands/ondeck-wrapup.md', '.claude/commands/ondeck-wrapup.md'],
])("the Claude Code plugin's %s is what init writes to %s", async (inPlugin, inCheckout) => {
  await expect(readFileSync(join(user.repo, inCheckout), 'utf8')).toMatchFileSnapshot(join(ROOT, 'plugin', inPlugin))
})
