import { mkdirSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, describe, expect, test } from 'vitest'
import { list } from '../support/app.ts'
import { createUser, hoursAgo, type User } from '../support/cli.ts'

let user: User
let tree: string
const texts = (brief) => brief.items.map(({ text }) => text)
const draft = async () => (await user.run(['wrapup', '--draft'])).stdout
const commit = (cwd: string) => user.git(['commit', '--allow-empty', '-m', 'Work'], { cwd })

beforeEach(() => {
  user = createUser()
  tree = join(user.folder, 'tree')
  user.git(['checkout', '-b', 'main'])
  commit(user.repo)
  user.git(['worktree', 'add', '-b', 'feature', tree])
})
afterEach(() => user.remove())

describe('two worktrees', () => {
  beforeEach(async () => {
    user.write('HANDOFF.md', list('Main work'), hoursAgo(2))
    await user.run(['wrapup'])
    user.write('../tree/HANDOFF.md', list('Feature work'), hoursAgo(1))
    await user.run(['wrapup'], { cwd: tree })
  })

  test('each show their own list, and one line for the other', async () => {
    const here = await user.json()
    expect(here).toMatchObject({
      freshness: { handoff: { branch: 'main' } },
      items: [{ text: 'Main work' }],
      others: [{ branch: 'feature', open: 1 }],
    })
    expect(texts(await user.json([], { cwd: tree }))).toEqual(['Feature work'])
    expect(await draft()).not.toContain('Feature work')
    await user.run(['dismiss', here.others[0].handoff])
    expect((await user.json()).others).toEqual([])
  })

  test("are not reordered by touching the older one's file", async () => {
    const before = (await user.json()).freshness.handoff
    utimesSync(join(user.repo, 'HANDOFF.md'), new Date(), new Date())
    expect((await user.json()).freshness.handoff).toEqual(before)
  })

  test("edit the other's list by number once that has been shown", async () => {
    await user.run(['--handoff', (await user.json()).others[0].handoff])
    expect((await user.run(['done', '1'])).stdout).toContain('Feature work')
    expect((await user.json()).items).toMatchObject([{ text: 'Main work', state: 'open' }])
  })

  test('become one in the next draft when a worktree is gone', async () => {
    user.git(['worktree', 'remove', '--force', tree])
    const markdown = await draft()
    expect(markdown).toMatch(/Main work.*Feature work/s)
    user.write('HANDOFF.md', markdown)
    expect(await user.json(['wrapup'])).toMatchObject({ others: [], items: { length: 2 } })
  })

  test('become one in the next draft when a branch is merged, and not before', async () => {
    commit(tree)
    expect(await draft()).not.toContain('Feature work')
    user.git(['merge', 'feature'])
    expect(await draft()).toContain('Feature work')
  })
})

describe('a hand-off that was committed long ago, and never published,', () => {
  beforeEach(async () => {
    user.git(['checkout', '-b', 'old'])
    user.write('HANDOFF.md', list('Old work'))
    user.git(['add', '.'])
    user.git(['commit', '-m', 'Hand off', `--date=${hoursAgo(90)}`], { at: hoursAgo(90) })
    user.git(['checkout', 'main'])
    commit(user.repo)
    await user.run(['wrapup', '-', '--at', hoursAgo(1)], { input: list('New work') })
    user.git(['checkout', 'old'])
  })

  test('does not displace the list when its branch is rebased', async () => {
    user.git(['rebase', 'main'])
    expect(texts(await user.json())).toEqual(['New work'])
  })

  test('is new when its commit is amended with new text', async () => {
    user.write('HANDOFF.md', list('Newest work'))
    user.git(['commit', '--all', '--amend', '--no-edit'])
    expect(texts(await user.json())).toEqual(['Newest work'])
  })
})

test('a checkout that changes its branch keeps one list', async () => {
  await user.run(['wrapup', '-'], { input: list('First') })
  user.git(['checkout', '-b', 'next'])
  expect(await user.json(['wrapup', '-'], { input: list('Second') })).toMatchObject({ others: [] })
})

test("a draft does not name the maintainers' TODO.md as the file to write", async () => {
  user.write('TODO.md', '# Roadmap\n\nProse that must stay.\n\n## Next steps\n- Ship it\n')
  expect(await draft()).toMatch(/HANDOFF\.md.*Ship it/s)
})

test('the brief counts the commits since the hand-off, but not the one that holds it', async () => {
  user.git(['commit', '--amend', '--allow-empty', '-m', 'Old'], { at: hoursAgo(9) })
  user.write('HANDOFF.md', list('Work'), hoursAgo(2))
  await user.run(['wrapup'])
  user.git(['add', '.'])
  for (let commits = 0; commits < 3; commits++) commit(user.repo)
  await expect.poll(async () => (await user.json()).since.commits, { timeout: 30_000 }).toBe(2)
})

test.each([
  ['git@gitlab.com:acme/web.git', 'gitlab.com/acme/web'],
  ['https://github.company.com/acme/web', 'github.company.com/acme/web'],
  ['https://gitlab.com/acme/tools/web.git', 'gitlab.com/acme/tools/web'],
  ['lab:acme/web', 'gitlab.com/acme/web'],
  ['git@github.com-work:acme/web.git', 'acme/web'],
])('the remote %s is the project %s', async (url, project) => {
  user.write('../user/.ssh/config', 'Host lab\n  HostName gitlab.com\n')
  user.git(['remote', 'set-url', 'origin', url])
  expect((await user.json()).project).toBe(project)
})

test.each([[[]], [['handoffs']], [['session', 'search', 'work']]])(
  'the command %j warns of a --project that is unknown',
  async (command) => {
    const warningFor = async (project: string) => (await user.run([...command, '--project', project])).stderr
    await user.run(['wrapup', '-'], { input: list('Web work') })
    expect(await warningFor('web')).toBe('ondeck: No project is called "web". Did you mean acme/web?\n')
    expect(await warningFor('shop')).toBe('ondeck: No project is called "shop". `ondeck projects` lists them.\n')
    expect(await warningFor('Acme/Web')).toBe('')
  },
)

test('a folder with no repository and no list shows every project, and becomes none', async () => {
  const cwd = join(user.folder, 'plain')
  mkdirSync(cwd)
  expect((await user.run([], { cwd })).stdout).toMatch(/^There is no list yet\. .*`ondeck add TEXT`\.\n$/)
  await user.run(['wrapup', '-'], { input: list('Web work') })
  expect((await user.run([], { cwd })).stdout).toMatch(/^acme\/web · 1 open.*next: Web work/s)
  await user.run(['refresh'], { cwd })
  expect((await user.json(['projects'])).projects).toEqual(['acme/web'])

  writeFileSync(join(cwd, 'HANDOFF.md'), list('Plain work'))
  expect((await user.run([], { cwd })).stdout).toContain('Plain work')
})

test('`forget` erases a hand-off, or a project with its sessions, and nothing unless it is told which', async () => {
  const { published } = await user.json(['wrapup', '-'], { input: list('First') })
  await user.run(['wrapup', '-'], { input: list('Second') })
  await user.run(['session', 'upload', user.write('build.log', 'a telling line\n')])
  expect((await user.run(['forget'])).code).toBe(2)

  await user.run(['forget', '--handoff', published])
  expect((await user.json(['handoffs'])).handoffs).toHaveLength(1)
  expect((await user.run(['forget', '--project', 'acme/web'])).stdout).toContain('1 hand-off and 1 session')
  expect((await user.json(['session', 'search', 'telling'])).hits).toEqual([])
  expect((await user.json(['handoffs'])).handoffs).toEqual([])
})
