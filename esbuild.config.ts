import { chmodSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { basename } from 'node:path'
import { build, transform } from 'esbuild'

// The CLI is split at its dynamic imports, so that a command loads only what it runs. esbuild splits only ES modules,
// and Node starts CommonJS sooner, so each piece is converted afterwards.
const { outputFiles } = await build({
  entryPoints: { ondeck: 'src/cli/bin.ts', engine: 'src/cli/host/engine-process.ts' },
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  mainFields: ['module', 'main'],
  target: 'node20',
  define: { 'import.meta.dirname': '__dirname' },
  write: false,
})

mkdirSync('dist', { recursive: true })
const made = new Set(outputFiles.map(({ path }) => basename(path)))
for (const name of readdirSync('dist')) if (name.endsWith('.cjs') && !made.has(name)) rmSync(`dist/${name}`)

for (const { path, text } of outputFiles) {
  const { code } = await transform(text, {
    format: 'cjs',
    target: 'node20',
    minify: true,
    supported: { 'dynamic-import': false },
  })
  writeFileSync(path, code)
}
chmodSync('dist/ondeck.cjs', 0o755)
