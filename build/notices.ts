import { globSync, readdirSync, readFileSync } from 'node:fs'
import { build, type OutputChunk } from 'rolldown'

const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i
const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/

/** Code that a package holds in compiled form, and whose licence it does not pass on. */
const COMPILED_IN: Record<string, string> = { '@bokuweb/zstd-wasm': 'build/zstd-licence.txt' }

/** The folders of the packages of which some code is in the output. */
function packagesIn(chunks: OutputChunk[]): string[] {
  const modules = chunks.flatMap((chunk) => Object.entries(chunk.modules))
  const used = modules.filter(([, { renderedLength }]) => renderedLength > 0)
  return used.flatMap(([path]) => PACKAGE_FOLDER.exec(path.replaceAll('\\', '/'))?.[0] ?? [])
}

/** Astro does not say what is in the site's scripts, so they are bundled once more to learn that. */
async function siteChunks(): Promise<OutputChunk[]> {
  const input = globSync('site/**/*.{ts,tsx,js}', { exclude: ['site/built-list.ts', '**/*.d.ts'] })
  const { output } = await build({ input, external: /^node:/, write: false })
  return output.filter((file) => file.type === 'chunk')
}

function noticeOf(folder: string): string {
  const { name, version, license, author } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'))
  const files = readdirSync(folder).filter((file) => LICENCE_FILE.test(file))
  if (!license && !files.length) throw new Error(`${name} has no licence, so it cannot be bundled.`)
  const texts = files.map((file) => readFileSync(`${folder}/${file}`, 'utf8'))
  if (!files.length) texts.push(`By ${author?.name ?? author}. The package names its licence, and has no text of it.`)
  if (COMPILED_IN[name]) texts.push(readFileSync(COMPILED_IN[name], 'utf8'))
  return [`${name} ${version} (${license ?? 'see below'})`, ...texts.map((text) => text.trim())].join('\n\n')
}

/** The licences of every package that is bundled into the CLI or the site. */
export async function thirdPartyNotices(cli: OutputChunk[]): Promise<string> {
  const folders = new Set(packagesIn([...cli, ...(await siteChunks())]))
  const notices = new Set([...folders].map(noticeOf).sort())
  const opening = "ondeck's package holds code from these packages, under their own licences."
  return `${[opening, ...notices].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`
}
