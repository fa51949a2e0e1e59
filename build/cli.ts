/**
 * Builds the CLI into `dist/`. A command must load only what it runs, and load it from few files. So the program is
 * split into pieces at its dynamic imports. Each piece becomes a CommonJS function, since Node starts that sooner.
 * Pieces that run together share a file, a pack, which `launcher.ts` loads.
 */
import { hash } from 'node:crypto'
import { chmodSync, copyFileSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { build, type OutputChunk, type Plugin } from 'rolldown'
import { thirdPartyNotices } from './notices.ts'

const TARGET = 'node20'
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

/** The package `entities` unpacks its table as it loads, and the Markdown parser needs that only for an `&name;`. */
const lazyEntities: Plugin = {
  name: 'lazy-entities',
  resolveId: (id) => (id === 'entities' ? 'lazy-entities' : undefined),
  load: (id) =>
    id === 'lazy-entities'
      ? "export const decodeHTMLStrict = (text) => require('entities/decode').decodeHTMLStrict(text)"
      : undefined,
}

const { output } = await build({
  input: PROGRAMS,
  plugins: [lazyEntities],
  platform: 'node',
  resolve: { mainFields: ['module', 'main'] },
  transform: { target: TARGET, define: { 'import.meta.dirname': '__dirname' } },
  output: { format: 'esm', polyfillRequire: false },
  write: false,
})
const pieces = output.filter((file) => file.type === 'chunk')

function pieceOf(source: string): OutputChunk {
  const path = resolve(source)
  const piece =
    pieces.find(({ facadeModuleId }) => facadeModuleId === path) ??
    pieces.find(({ moduleIds }) => moduleIds.includes(path))
  if (!piece) throw new Error(`build/cli.ts names ${source}, which is not part of the CLI.`)
  return piece
}

/** A piece and all that it imports statically. */
function withImports(first: OutputChunk): OutputChunk[] {
  const found = new Set([first])
  for (const { imports } of found) {
    for (const piece of pieces) if (imports.includes(piece.fileName)) found.add(piece)
  }
  return [...found]
}

const piecesFor = (pack: string): OutputChunk[] => (PACKS[pack] ?? []).map(pieceOf).flatMap(withImports)
const wanted = new Map(Object.keys(PACKS).map((pack) => [pack, new Set(piecesFor(pack))]))

function packOf(piece: OutputChunk): string {
  const [first, ...others] = [...wanted.keys()].filter((pack) => wanted.get(pack)?.has(piece))
  // A command opens one engine, so what both need goes where either finds it.
  if (first === 'history' && others.includes('store')) return 'operations'
  return first ?? `piece-${pieces.indexOf(piece)}`
}

/** The name that the launcher loads a piece by: its pack's, and a number. */
const nameOf = (piece: OutputChunk): string => `${packOf(piece)}#${pieces.indexOf(piece)}`
const newNames = new Map(pieces.map((piece) => [`./${piece.fileName}`, nameOf(piece)]))

/** Rewrites a piece as minified CommonJS. Its exports become plain properties, which cost least to make and to call. */
async function toCommonJs({ fileName, code }: OutputChunk): Promise<string> {
  const onlyThisPiece: Plugin = {
    name: 'only-this-piece',
    resolveId: (id) => ({ id: newNames.get(id) ?? id, external: id !== fileName }),
    load: () => code.replace(/^#!.*/, ''),
  }
  const { output } = await build({
    input: fileName,
    plugins: [onlyThisPiece],
    platform: 'node',
    transform: { target: TARGET },
    output: {
      format: 'cjs',
      exports: 'named',
      dynamicImportInCjs: false,
      externalLiveBindings: false,
      generatedCode: { symbols: false },
      comments: false,
      minify: { codegen: { asciiOnly: true } },
    },
    write: false,
  })
  return output[0].code
}

/** A script whose value is the launcher's `Pack`. */
async function packText(members: OutputChunk[]): Promise<string> {
  const methods = members.map(async (piece) => `'${nameOf(piece)}'(exports, require) {${await toCommonJs(piece)}},\n`)
  return `'use strict';(__dirname) => ({\n${(await Promise.all(methods)).join('')}})\n`
}

const files = new Map<string, string>()
for (const [pack, members] of Map.groupBy(pieces, packOf)) files.set(`${pack}.cjs`, await packText(members))

const buildId = hash('sha256', JSON.stringify([...files])).slice(0, 16)
for (const [name, source] of Object.entries(PROGRAMS)) {
  const define = { BUILD_ID: JSON.stringify(buildId), FIRST_PIECE: JSON.stringify(nameOf(pieceOf(source))) }
  const { output } = await build({
    input: 'build/launcher.ts',
    platform: 'node',
    transform: { target: TARGET, define },
    output: { format: 'cjs', strict: true, minify: true, postBanner: '#!/usr/bin/env node' },
    write: false,
  })
  files.set(`${name}.cjs`, output[0].code)
}
files.set('THIRD-PARTY-NOTICES.txt', await thirdPartyNotices(pieces))

mkdirSync('dist', { recursive: true })
for (const name of readdirSync('dist')) if (name.endsWith('.cjs') && !files.has(name)) rmSync(`dist/${name}`)
for (const [name, text] of files) writeFileSync(`dist/${name}`, text)
chmodSync('dist/ondeck.cjs', 0o755)
// Its loader looks for it beside itself.
copyFileSync('node_modules/@bokuweb/zstd-wasm/dist/common/zstd.wasm', 'dist/zstd.wasm')
