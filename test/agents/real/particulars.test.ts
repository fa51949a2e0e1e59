import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, describe, expect, test } from 'vitest'
import { ROOT } from '../../support/cli.ts'
import { createDesk, type Desk, PROGRAMS } from './desk.ts'
import { claude, codex, copilot, type Driver } from './drivers.ts'
import type { Step } from './model.ts'

describe.skipIf(!PROGRAMS)('in a checkout with a list', { timeout: 240_000 }, () => {
  let desk: Desk
  beforeEach(async () => {
    desk = await createDesk()
    desk.write('HANDOFF.md', '## Next steps\n\n- Polish the zeppelin gauges\n')
  })
  afterEach(() => desk.remove())

  /** Runs one session, and gives the last request that its model got. */
  async function lastRequest(line: string, steps: Step[] = [], cwd = desk.repo) {
    const requests = desk.model.play(steps)
    await desk.shell(line, cwd)
    return requests.findLast(({ tools }) => tools.length)?.body ?? ''
  }
  const briefsShown = async ({ ask }: Driver, cwd?: string) =>
    (await lastRequest(`${ask} Hello`, [], cwd)).match(/1\. Polish the zeppelin/g)?.length ?? 0

  describe('Claude Code', () => {
    beforeEach(() => claude.prepare(desk))

    test('gets the list in a subfolder', async () => {
      await desk.shell('ondeck init claude')
      mkdirSync(join(desk.repo, 'src'))
      expect(await briefsShown(claude, join(desk.repo, 'src'))).toBe(1)
    })

    test("gets the project's list and tools in a submodule", async () => {
      const library = join(desk.folder, 'library')
      desk.git(['init', '-q', library])
      desk.git(['commit', '-qm', 'Start', '--allow-empty'], { cwd: library })
      desk.git(['-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library, 'library'])
      await desk.shell('ondeck init claude')

      const steps = [claude.tool('edit', { op: 'add', text: 'Oil the rudder' })]
      const request = await lastRequest(`${claude.ask} Hello ${claude.allowing}`, steps, join(desk.repo, 'library'))
      expect(request).toContain('<ondeck-brief>\\nacme/web')
      expect((await desk.run()).stdout).toContain('Oil the rudder')
    })

    test('has hooks, tools and the wrap-up from the plugin alone, and one list when init has run too', async () => {
      await desk.shell(`claude plugin validate '${ROOT}' && claude plugin validate '${ROOT}/plugin'`)
      await desk.shell(`claude plugin marketplace add '${ROOT}' && claude plugin install ondeck@ondeck`)
      const markdown = '## Next steps\n\n- Polish the zeppelin gauges\n- Paint the narwhal\n'
      const steps = [{ tool: 'mcp__plugin_ondeck_ondeck__wrapup', input: { markdown } }]
      const request = await lastRequest(`${claude.ask} /ondeck:ondeck-wrapup`, steps)
      expect(request).toContain('<ondeck-brief>')
      expect(request).toContain('Write the hand-off for the next session')
      expect((await desk.run()).stdout).toContain('2. Paint the narwhal')
      expect((await desk.run(['doctor'])).stdout).toContain('installed for Claude Code')

      await desk.shell('ondeck init claude')
      expect(await briefsShown(claude)).toBe(1)
    })
  })

  describe('Codex', () => {
    beforeEach(async () => {
      codex.prepare(desk)
      await desk.shell('ondeck init codex')
    })

    test('runs no hook until it is trusted, and doctor says so', async () => {
      const hooksFinding = async () => (await desk.json(['doctor'])).checks.find(({ check }) => check === 'Hooks')
      expect(await briefsShown(codex)).toBe(0)
      expect(await hooksFinding()).toMatchObject({ state: 'note', detail: expect.stringContaining('not trusted') })
      await codex.trust?.(desk)
      expect(await briefsShown(codex)).toBe(1)
      expect(await hooksFinding()).toMatchObject({ state: 'ok' })
    })

    test('can search and read the list from the shell in its sandbox, which cannot write to the store', async () => {
      await desk.shell('echo "the walrus escaped" > ../old.log && ondeck session upload ../old.log && ondeck')
      const steps = [
        codex.shell('touch "$ONDECK_HOME/probe"'),
        codex.shell('ondeck session search walrus'),
        codex.shell('ondeck wrapup --draft'),
      ]
      const request = await lastRequest(`${codex.ask} Hello`, steps)
      expect(request).toContain('Read-only file system')
      expect(request).toContain('walrus escaped')
      expect(request).toContain('- Polish the zeppelin gauges')
    })
  })

  test.each(['claude', 'claude copilot'])('Copilot gets one list from the hooks of `init %s`', async (names) => {
    copilot.prepare(desk)
    await desk.shell(`ondeck init ${names}`)
    expect(await briefsShown(copilot)).toBe(1)
  })

  test("Cline's session is found afterwards, whole", async () => {
    const anthropic = {
      provider: 'anthropic',
      apiKey: 'made-up',
      model: 'claude-sonnet-4-5',
      baseUrl: `${desk.model.url}/v1`,
    }
    const providers = { anthropic: { settings: anthropic, updatedAt: new Date().toISOString(), tokenSource: 'manual' } }
    desk.writeHome('.cline/data/settings/providers.json', { version: 1, lastUsedProvider: 'anthropic', providers })
    desk.model.play([
      { tool: 'run_commands', input: { commands: ['printf boiler-%s 42'] } },
      { tool: 'submit_and_exit', input: { summary: 'The boiler is mended.', verified: true } },
    ])
    await desk.shell("cline 'Look at the boiler' && ondeck session upload")

    const [session] = (await desk.json(['session', 'history'])).sessions
    expect(session).toMatchObject({
      source: 'cline',
      session_name: 'Look at the boiler',
      project: 'acme/web',
      skipped_records: 0,
    })
    expect((await desk.run(['session', 'log', session.session_id])).stdout).toMatch(/boiler-42.*The boiler is mended/s)
  })
})
