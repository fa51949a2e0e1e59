import { readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { build } from 'esbuild'
import { afterAll, beforeAll, expect, test } from 'vitest'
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

test("a warm first paint loads two files, and none of Node's slow modules", async () => {
  const report = join(user.folder, 'loaded.json')
  const spy = `process.on('exit', () => require('node:fs').writeFileSync(${JSON.stringify(report)},
    JSON.stringify({ files: Object.keys(require.cache), builtIn: process.moduleLoadList })))`
  const env = { NODE_OPTIONS: `--require "${user.write('../spy.cjs', spy).replaceAll('\\', '/')}"` }
  expect((await user.run([], { env })).stdout).toMatch(/GitHub: checked.*Land #1/s)

  const { files, builtIn } = JSON.parse(readFileSync(report, 'utf8'))
  expect(files.map((file) => basename(file))).toEqual(['spy.cjs', 'ondeck.cjs', 'paint.cjs'])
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
