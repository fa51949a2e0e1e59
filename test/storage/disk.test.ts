import { spawnSync } from 'node:child_process'
import { closeSync, cpSync, openSync, readdirSync, readFileSync, statSync, writeFileSync, writeSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, describe, expect, test } from 'vitest'
import { damageIn } from '../../src/host/integrity.ts'
import { list } from '../support/app.ts'
import { BIN, createUser, ROOT, removeFolder, type User } from '../support/cli.ts'

const UNSHARE = ['--mount', ...(process.getuid?.() === 0 ? [] : ['--map-root-user'])]
const canMount = spawnSync('unshare', [...UNSHARE, 'mount', '-t', 'tmpfs', 'none', '/mnt']).status === 0

/** Shell lines that turn ONDECK_HOME into such a disk, in a mount namespace that ends with the command. */
const DISKS = {
  'read-only': {
    cause: /read-only/,
    mount: 'mount --bind "$ONDECK_HOME" "$ONDECK_HOME" && mount -o remount,ro,bind "$ONDECK_HOME"',
  },
  full: {
    cause: /the disk is full/,
    mount: `mount -t tmpfs -o size=4m none /mnt && cp -a "$ONDECK_HOME/." /mnt && export ONDECK_HOME=/mnt &&
      ! cat /dev/zero >/mnt/filler 2>/dev/null`,
  },
}

let user: User
beforeEach(async () => {
  user = createUser({
    ONDECK_HISTORY_RETENTION_DAYS: '0',
    ONDECK_NODE_20_LIBRARIES: process.env.ONDECK_NODE_20_LIBRARIES,
  })
  // The wrap-up goes to another home, since its detached refresh would go on writing under the test.
  const env = { ONDECK_HOME: join(user.folder, 'first') }
  await user.run(['wrapup', '-', '--project', 'notes'], { input: list('Feed the zeppelin'), env })
  await user.run(['import', '-'], { input: (await user.run(['export', '-'], { env })).stdout })
})
afterEach(() => user.remove())

const upload = () => user.run(['session', 'upload', user.write('build.log', 'the zeppelin leaks\n')])

describe.skipIf(!canMount).each(Object.entries(DISKS))('on a %s disk', (_name, { mount, cause }) => {
  function run(args: string[], input = '') {
    const command = [...UNSHARE, 'sh', '-c', `${mount} && exec "$@"`, 'sh', process.execPath, BIN, ...args]
    const { status, stdout, stderr } = spawnSync('unshare', command, { cwd: user.repo, env: user.env, input })
    return { code: status, stdout: String(stdout), stderr: String(stderr) }
  }
  const printing = (words: string) => ({ code: 0, stdout: expect.stringContaining(words), stderr: '' })

  test('the list, its hand-offs, search and the export can be read', async () => {
    await upload()
    expect(run(['--project', 'notes'])).toMatchObject({ code: 0, stdout: expect.stringContaining('Feed the zeppelin') })
    expect(run(['handoffs', '--project', 'notes'])).toEqual(printing('just now'))
    expect(run(['session', 'search', 'zeppelin'])).toEqual(printing('leaks'))
    expect(run(['export', '-'])).toEqual(printing((await user.run(['export', '-'])).stdout))
  })

  test('a history that was never made reads as empty', () => {
    expect(run(['export', '-'])).toEqual(printing('Feed the zeppelin'))
    expect(JSON.parse(run(['--json', 'session', 'search', 'zeppelin']).stdout)).toMatchObject({ hits: [] })
  })

  test('a store of format 1 can be read and exported, though it cannot be upgraded', () => {
    removeFolder(user.home)
    cpSync(join(ROOT, 'test', 'fixtures', 'format-1'), user.home, { recursive: true })
    expect(run([])).toMatchObject({ code: 0, stdout: expect.stringContaining('Fails at midnight') })
    expect(run(['session', 'search', 'unindexed'])).toEqual(printing('unindexed'))
    const exported = run(['export', '-'])
    expect(exported).toEqual(printing('legacy importer'))
    expect(exported.stdout).toMatch(/Fails at midnight.*\{"end":\d+\}\n$/s)
    expect(run(['token', 'create', '--scope', 'read']).stderr).toMatch(cause)
  })

  test('a write is refused with the cause', () => {
    const refused = { code: expect.toBeOneOf([1, 3]), stderr: expect.stringMatching(cause) }
    expect(run(['wrapup', '-', '--project', 'notes'], list('New work'))).toMatchObject(refused)
    expect(run(['session', 'upload', user.write('more.log', 'more\n')])).toMatchObject(refused)
  })
})

describe('a damaged store', () => {
  test('is named, and left as it is', async () => {
    const path = join(user.home, 'store.db')
    const rubbish = 'not a database\n'.repeat(999)
    await user.run(['export', '-'])
    writeFileSync(path, rubbish)
    writeFileSync(`${path}-wal`, '')
    expect((await user.run(['handoffs', '--project', 'notes'])).stderr).toContain(`${path} is damaged`)
    expect(readFileSync(path, 'utf8')).toBe(rubbish)
  })

  test('is found by the check, even where it still opens', async () => {
    await upload()
    expect(damageIn(user.home)).toEqual([])
    const path = join(user.home, 'store.db')
    const descriptor = openSync(path, 'r+')
    writeSync(descriptor, Buffer.alloc(4096, 0x55), 0, 4096, 4096 * 3)
    closeSync(descriptor)
    expect(damageIn(user.home)).toEqual([expect.stringContaining(`${path} is damaged`)])
  })
})

test('no file holds the words of a project that was forgotten', async () => {
  expect((await user.run(['--project', 'notes'])).stdout).toContain('zeppelin')
  expect(await user.run(['forget', '--project', 'notes'])).toMatchObject({ code: 0 })
  const files = readdirSync(user.home, { recursive: true }).map((name) => join(user.home, name))
  expect(files.filter((file) => statSync(file).isFile() && readFileSync(file).includes('zeppelin'))).toEqual([])
})
