import { chmodSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync, truncateSync } from 'node:fs'
import { basename, join } from 'node:path'
import { build } from 'esbuild'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { list } from '../support/app.ts'
import { createUser, ROOT, type User } from '../support/cli.ts'
import { type GitHubStandIn, startGitHub } from '../support/github/index.ts'

let github: GitHubStandIn
let user: User

beforeAll(async () => {
  github = await startGitHub()
  github.pull('acme/web#1')
  user = createUser({ GITHUB_API_URL: github.url })
  user.write('HANDOFF.md', list('Land #1'))
  await user.run(['refresh'])
})
afterAll(async () => {
  user.remove()
  await github.close()
})

/** Runs a command, and tells which packs and which of Node's own modules it loaded. */
async function runWatched(args: string[]) {
  const report = join(user.folder, 'loaded.json')
  const spy = `const fs = require('node:fs'), files = [], read = fs.readFileSync
    fs.readFileSync = (file, ...more) => (files.push(String(file)), read(file, ...more))
    process.on('exit', () => fs.writeFileSync(${JSON.stringify(report)}, JSON.stringify({ files, builtIn: process.moduleLoadList })))`
  const env = { NODE_OPTIONS: `--require "${user.write('../spy.cjs', spy).replaceAll('\\', '/')}"` }
  const { stdout } = await user.run(args, { env })

  const { files, builtIn } = JSON.parse(readFileSync(report, 'utf8'))
  const packs = files.map((file) => basename(file)).filter((name) => name.endsWith('.cjs') && name !== 'ondeck.cjs')
  return { stdout, packs, builtIn }
}

test("a warm first paint loads one pack of code, and none of Node's slow modules", async () => {
  const { stdout, packs, builtIn } = await runWatched([])
  expect(stdout).toMatch(/GitHub: checked.*Land #1/s)
  expect(packs).toEqual(['paint.cjs'])
  const slow = /^NativeModule (?:child_process|crypto|https?|net|sqlite|tty|worker_threads|zlib)$/
  expect(builtIn.filter((name) => slow.test(name))).toEqual([])
})

test.each(['src/cli/bin.ts', 'src/cli/commands/hook.ts'])(
  '%s imports no library, parser or redactor until it needs one',
  async (entry) => {
    const { metafile } = await build({
      absWorkingDir: ROOT,
      entryPoints: [entry],
      bundle: true,
      platform: 'node',
      format: 'esm',
      metafile: true,
      write: false,
    })
    const loaded = new Set([entry])
    for (const source of loaded) {
      for (const { kind, external, path } of metafile.inputs[source].imports) {
        if (kind === 'import-statement' && !external) loaded.add(path)
      }
    }
    expect(loaded).toContain('src/lists/snapshot.ts')
    const heavy = /^node_modules\/|^src\/(?:redaction|history|handoff\/(?:markdown|sections|references))\//
    expect([...loaded].filter((source) => heavy.test(source))).toEqual([])
  },
)

test("the build, which loads the table of Markdown's entities late, still decodes them", async () => {
  const { stdout } = await user.run(['wrapup', '-', '--project', 'cafe'], { input: list('Caf&eacute; &amp; bar') })
  expect(stdout).toContain('1. Café & bar')
})

describe.runIf(process.platform !== 'win32')('the cache of compiled code', () => {
  const folderIn = (temporary: string) => join(temporary, `ondeck-code-${process.getuid()}`)
  const paint = async (TMPDIR: string) => (await user.run([], { env: { TMPDIR } })).stdout

  test('is made again when it is torn', async () => {
    const temporary = mkdtempSync(join(user.folder, 'tmp-'))
    await paint(temporary)
    const [file] = readdirSync(folderIn(temporary)).map((name) => join(folderIn(temporary), name))
    truncateSync(file, 1000)
    expect(await paint(temporary)).toContain('Land #1')
    expect(statSync(file).size).toBeGreaterThan(1000)
  })

  test('is written by the first three runs, and then only read', async () => {
    const temporary = mkdtempSync(join(user.folder, 'tmp-'))
    async function inodeAfterPaint() {
      await paint(temporary)
      const [name] = readdirSync(folderIn(temporary))
      return statSync(join(folderIn(temporary), name)).ino
    }
    await paint(temporary)
    const second = await inodeAfterPaint()
    const third = await inodeAfterPaint()
    expect(third).not.toBe(second)
    expect(await inodeAfterPaint()).toBe(third)
  })

  test('is not used in a folder that others can write', async () => {
    const temporary = mkdtempSync(join(user.folder, 'tmp-'))
    mkdirSync(folderIn(temporary))
    chmodSync(folderIn(temporary), 0o777)
    expect(await paint(temporary)).toContain('Land #1')
    expect(readdirSync(folderIn(temporary))).toEqual([])
  })
})

test("a search that finds something in a named project does not load the lists' code", async () => {
  await user.run(['session', 'upload', user.write('../build.log', 'The zeppelin has landed\n')])
  const { stdout, packs } = await runWatched(['session', 'search', 'zeppelin', '--project', 'acme/web'])
  expect(stdout).toContain('The zeppelin has landed')
  expect(packs).toContain('history.cjs')
  expect(packs).not.toContain('store.cjs')
})
