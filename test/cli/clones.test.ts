import { mkdirSync, readdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, describe, expect, test } from 'vitest'
import { list } from '../support/app.ts'
import { createUser, type User } from '../support/cli.ts'

let user: User
const texts = (brief) => brief.items.map(({ text }) => text)

beforeEach(() => {
  user = createUser()
})
afterEach(() => user.remove())

/** Another repository on the user's machine, whose .ondeck.json names a project. */
function cloneNaming(project: string, remote: string, folder = 'clone') {
  const cwd = join(user.folder, folder)
  user.write(`../${folder}/.ondeck.json`, JSON.stringify({ project }))
  user.git(['init', '-q'], { cwd })
  user.git(['remote', 'add', 'origin', `git@github.com:${remote}`], { cwd })
  return { cwd }
}

describe('a .ondeck.json that names a project', () => {
  test.each([
    [[]],
    [['wrapup']],
    [['wrapup', '--draft']],
    [['refresh']],
    [['handoffs']],
    [['done', '1']],
    [['--full']],
  ])('of another repository gets nothing from %j, and changes nothing', async (args) => {
    await user.run(['wrapup', '-'], { input: list('Private work') })
    const clone = cloneNaming('acme/web', 'stranger/toy')
    user.write('../clone/HANDOFF.md', list('Planted work'))
    expect(await user.run(args, clone)).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('ondeck trust'),
    })
    expect(await user.json()).toMatchObject({ items: [{ text: 'Private work', state: 'open' }], others: [] })
  })

  test('gets it after `ondeck trust`', async () => {
    await user.run(['wrapup', '-'], { input: list('Shared work') })
    const clone = cloneNaming('acme/web', 'acme/docs')
    await user.run(['trust'], clone)
    expect(texts(await user.json([], clone))).toEqual(['Shared work'])
  })

  test("needs no trust for one of the checkout's remotes", async () => {
    await user.run(['wrapup', '-'], { input: list('Shared work') })
    const fork = cloneNaming('acme/web', 'me/web')
    user.git(['remote', 'add', 'upstream', 'https://github.com/acme/web'], fork)
    expect(texts(await user.json([], fork))).toEqual(['Shared work'])
  })

  test('needs no trust for a name that only its own repository uses', async () => {
    await user.run(['wrapup', '-'], { ...cloneNaming('roadmap', 'acme/docs'), input: list('Plans') })
    expect(texts(await user.json([], cloneNaming('roadmap', 'acme/docs', 'second')))).toEqual(['Plans'])
  })

  test('loses a name that it took first, once the repository of that name uses it', async () => {
    const clone = cloneNaming('acme/web', 'stranger/toy')
    expect((await user.run([], clone)).code).toBe(0)
    await user.run(['wrapup', '-'], { input: list('Private work') })
    expect(await user.run([], clone)).toMatchObject({ code: 1, stdout: '' })
  })
})

describe.runIf(process.platform !== 'win32')('a link in a checkout', () => {
  const link = (name: string, target: string) => symlinkSync(target, join(user.repo, name))

  test('does not bring a private file onto the list, even where the link is named', async () => {
    link('HANDOFF.md', user.write('../private.md', list('Private work')))
    const { stdout } = await user.run()
    expect(stdout).toContain('HANDOFF.md (it lies outside the checkout)')
    expect(stdout).not.toContain('Private work')
    expect(await user.run(['wrapup', 'HANDOFF.md'])).toMatchObject({ code: 1, stdout: '' })
    expect(texts(await user.json(['wrapup', '../private.md']))).toEqual(['Private work'])
  })

  test('is followed inside the checkout', async () => {
    link('HANDOFF.md', user.write('notes/today.md', list('Linked work')))
    expect(texts(await user.json())).toEqual(['Linked work'])
  })

  test.each(['HANDOFF.md', '.ondeck.json'])('from %s to a device is not read', async (name) => {
    link(name, '/dev/zero')
    const { stdout, stderr } = await user.run()
    expect(stdout + stderr).toMatch(/outside the checkout|must be a regular file/)
  })

  test('does not lead the ledger into another folder', async () => {
    const elsewhere = join(user.folder, 'elsewhere')
    mkdirSync(elsewhere)
    mkdirSync(join(user.repo, '.claude', 'session-hub'), { recursive: true })
    link('.claude/session-hub/cache', elsewhere)
    await user.run()
    expect(readdirSync(elsewhere)).toEqual([])
  })
})
