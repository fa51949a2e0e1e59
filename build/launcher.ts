/**
 * What `ondeck` and the engine's thread start with. It loads the program's pieces from the packs that hold them, and
 * keeps the code that V8 compiled for each pack. Node's own compile cache is absent from Node 20, and holds no function
 * that was compiled only when it was first called, which is a quarter of a short command's time.
 */
import { lstatSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { Script } from 'node:vm'

type Piece = (module: { exports: unknown }, load: (name: string) => unknown) => void

/** The build fills this in. `packOf` gives a piece's place in `packs`. */
declare const PROGRAM: { build: string; entry: string; packs: string[]; packOf: Record<string, number> }

const { build, entry, packs, packOf } = PROGRAM

/** Compiled code is run as it is, so its folder must be one that only this user can write. */
function privateCacheFolder(): string | undefined {
  if (process.env.NODE_DISABLE_COMPILE_CACHE) return undefined
  const user = process.getuid?.()
  const folder = `${tmpdir()}/ondeck-code-${user ?? 'cache'}`
  try {
    if (!lstatSync(folder, { throwIfNoEntry: false })) mkdirSync(folder, { mode: 0o700 })
    const { uid, mode } = lstatSync(folder)
    // Windows has no such modes, and a temporary folder for each user.
    return user === undefined || (uid === user && (mode & 0o077) === 0) ? folder : undefined
  } catch {
    return undefined
  }
}

const cacheFolder = privateCacheFolder()
/** A new build replaces the caches of the one that was installed in its place. */
const installation = `${__dirname.replace(/\W/g, '_').slice(-100)}-${process.arch}-${process.version}`

/** Only as much of the command line as names a command: the rest may be private. */
const command = /^(?:session,)?[a-z]{1,12}(?=,|$)/.exec(String(process.argv.slice(2, 4)))?.[0] ?? ''

/** A cache starts with the id of its build, since V8 itself checks only the length of the source. */
function readCache(file: string): Buffer | undefined {
  try {
    const bytes = readFileSync(file)
    return bytes.toString('latin1', 0, build.length) === build ? bytes.subarray(build.length) : undefined
  } catch {
    return undefined
  }
}

/** By the file of its cache, each script that was compiled without one. */
const uncached = new Map<string, Script>()

/** A command that failed has not run the functions that it usually does. */
function saveCaches(exitCode: number): void {
  try {
    for (const [file, script] of exitCode === 0 ? uncached : []) {
      const draft = `${file}.${process.pid}`
      writeFileSync(draft, Buffer.concat([Buffer.from(build), script.createCachedData()]))
      renameSync(draft, file)
    }
  } catch {
    // On a full or read-only disk, the next start is only slower.
  }
}

function readPack(name: string): Record<string, Piece> {
  const filename = `${__dirname}/${name}.cjs`
  // Each command has its own caches, so that it loads no function that only another one calls.
  const file = cacheFolder && `${cacheFolder}/${installation}-${command}-${packs.indexOf(name)}`
  const cachedData = file ? readCache(file) : undefined
  const source = `(function (module, __dirname) {${readFileSync(filename, 'utf8')}})`
  const script = new Script(source, { filename, cachedData })
  if (file && (!cachedData || script.cachedDataRejected)) uncached.set(file, script)

  const module = { exports: {} }
  script.runInThisContext()(module, __dirname)
  return module.exports
}

const pieces: Record<string, Piece> = {}
const modules: Record<string, { exports: unknown }> = {}

function load(name: string): unknown {
  const pack = packs[packOf[name] ?? -1]
  if (!pack) return require(name)
  if (!pieces[name]) Object.assign(pieces, readPack(pack))
  let module = modules[name]
  if (!module) {
    module = { exports: {} }
    modules[name] = module
    pieces[name]?.(module, load)
  }
  return module.exports
}

process.on('exit', saveCaches)
load(entry)
