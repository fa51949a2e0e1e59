import { hash } from 'node:crypto'
import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename } from 'node:path'
import { build, transform } from 'esbuild'
import { thirdPartyNotices } from './build/notices.ts'

// A command must load only what it runs, and load it from few files. So esbuild splits the CLI at its dynamic imports;
// each piece becomes a CommonJS function, since Node starts that sooner; and pieces that run together share a file,
// a pack, which build/launcher.ts loads.

const PROGRAMS = { ondeck: 'src/cli/bin.ts', engine: 'src/host/engine-program.ts' }

/** Each pack takes these modules and all that they import, but for what an earlier pack has. */
const PACKS: Record<string, string[]> = {
  paint: [PROGRAMS.ondeck, 'src/cli/commands/hook.ts'],
  engines: ['src/host/engines.ts', 'src/host/thread-engine.ts'],
  operations: ['src/cli/operation-commands.ts', 'src/api/engine.ts', 'src/host/local-engine.ts'],
  history: ['src/api/operations/history.ts', 'src/host/history-engine.ts'],
  store: [
    'src/client/paint/publish.ts',
    'src/client/paint/gather.ts',
    'src/client/outgoing.ts',
    'src/host/store-engine.ts',
    'src/cli/commands/edits.ts',
  ],
  reader: ['src/lists/intake/reader.ts', 'src/handoff/read.ts'],
}

const { outputFiles, metafile } = await build({
  entryPoints: PROGRAMS,
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  mainFields: ['module', 'main'],
  target: 'node20',
  define: { 'import.meta.dirname': '__dirname' },
  metafile: true,
  write: false,
})

const nameOf = (path: string): string => `./${basename(path)}`

/** The piece that holds a module. A module that was renamed only makes the start slower, so the build goes on. */
function outputOf(source: string): string {
  const outputs = Object.entries(metafile.outputs)
  const found =
    outputs.find(([, { entryPoint }]) => entryPoint === source) ?? outputs.find(([, { inputs }]) => source in inputs)
  if (!found) console.warn(`esbuild.config.ts names ${source}, which is not part of the CLI.`)
  return found?.[0] ?? ''
}

const packOf: Record<string, string> = {}
function claim(output: string, pack: string): void {
  const holder = packOf[nameOf(output)]
  // A command opens one engine, so what both need goes where either finds it.
  if (holder === 'history' && pack === 'store') packOf[nameOf(output)] = 'operations'
  else if (holder) return
  else packOf[nameOf(output)] = pack
  for (const { path, kind, external } of metafile.outputs[output]?.imports ?? []) {
    if (kind === 'import-statement' && !external) claim(path, pack)
  }
}
for (const [pack, sources] of Object.entries(PACKS)) for (const source of sources) claim(outputOf(source), pack)

const packs: Record<string, string> = {}
for (const { path, text } of outputFiles) {
  const options = { format: 'cjs', target: 'node20', minify: true, supported: { 'dynamic-import': false } } as const
  const code = (await transform(text.replace(/^#!.*/, ''), options)).code
  const pack = packOf[nameOf(path)] ?? `piece-${basename(path, '.cjs')}`
  packOf[nameOf(path)] = pack
  packs[pack] = `${packs[pack] ?? ''}${JSON.stringify(nameOf(path))}:(function(module,require){${code}\n}),`
}

const packNames = Object.keys(packs)
const launcher = readFileSync('build/launcher.ts', 'utf8')

async function program(source: string): Promise<string> {
  const filledIn = {
    build: hash('sha256', JSON.stringify(packs)).slice(0, 16),
    entry: nameOf(outputOf(source)),
    packs: packNames,
    packOf: Object.fromEntries(Object.entries(packOf).map(([piece, pack]) => [piece, packNames.indexOf(pack)])),
  }
  const define = { PROGRAM: JSON.stringify(filledIn) }
  const { code } = await transform(launcher, { loader: 'ts', format: 'cjs', target: 'node20', minify: true, define })
  return `#!/usr/bin/env node\n'use strict';${code}`
}

const programs = await Promise.all(
  Object.entries(PROGRAMS).map(async ([name, source]) => [`${name}.cjs`, await program(source)] as const),
)

const files = new Map<string, string>([
  ...Object.entries(packs).map(
    ([pack, pieces]) => [`${pack}.cjs`, `'use strict'\nmodule.exports = {${pieces}}\n`] as const,
  ),
  ...programs,
  ['THIRD-PARTY-NOTICES.txt', await thirdPartyNotices(metafile)],
])
mkdirSync('dist', { recursive: true })
for (const name of readdirSync('dist')) if (name.endsWith('.cjs') && !files.has(name)) rmSync(`dist/${name}`)
for (const [name, text] of files) writeFileSync(`dist/${name}`, text)
chmodSync('dist/ondeck.cjs', 0o755)
// Its loader looks for it beside itself.
copyFileSync('node_modules/@bokuweb/zstd-wasm/dist/common/zstd.wasm', 'dist/zstd.wasm')
