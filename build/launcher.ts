/**
 * What `ondeck` and the engine's thread start with. It loads the program's pieces from the packs that hold them, and
 * keeps the code that V8 compiled for each pack. Node's own compile cache is absent from Node 20, and holds no function
 * that was compiled only when it was first called, which is a quarter of a short command's time.
 */
import { existsSync, lstatSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { Script } from 'node:vm'

type Piece = (exports: object, require: (name: string) => unknown) => void
type Pack = (folder: string) => Record<string, Piece>

// The build fills these in.
declare const BUILD_ID: string
declare const FIRST_PIECE: string

/**
 * A cache holds only the functions that have run, and a command's first run is not like its later ones: it finds no
 * store, for example. So this many runs add to a cache.
 */
const LEARNING_RUNS = 3

/** Compiled code is run as it is, so its folder must be one that only this user can write. */
function privateCacheFolder(): string | undefined {
  if (process.env.NODE_DISABLE_COMPILE_CACHE) return undefined
  const user = process.getuid?.()
  const folder = `${tmpdir()}/ondeck-code-${user ?? 'cache'}`
  try {
    if (!existsSync(folder)) mkdirSync(folder, { mode: 0o700 })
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

interface Cache {
  /** How many runs have added to it. */
  runs: number
  code?: Buffer
}

/** A cache's file holds its build's id, since V8 checks only the length of the source; one byte for `runs`; the code. */
function readCache(file: string): Cache {
  try {
    const bytes = readFileSync(file)
    const isOfThisBuild = bytes.toString('latin1', 0, BUILD_ID.length) === BUILD_ID
    if (isOfThisBuild) return { runs: bytes[BUILD_ID.length] ?? 0, code: bytes.subarray(BUILD_ID.length + 1) }
  } catch {
    // There is none yet.
  }
  return { runs: 0 }
}

const loaded: { file: string; script: Script; runs: number }[] = []

/** Saves all or none, because a run that loads a new pack also calls new functions in the others. */
function saveCaches(exitCode: number): void {
  // A command that failed has not run the functions that it usually does.
  if (exitCode !== 0 || loaded.every(({ runs }) => runs >= LEARNING_RUNS)) return
  try {
    for (const { file, script, runs } of loaded) {
      const draft = `${file}.${process.pid}`
      const runsByte = Buffer.of(Math.min(runs + 1, LEARNING_RUNS))
      writeFileSync(draft, Buffer.concat([Buffer.from(BUILD_ID), runsByte, script.createCachedData()]))
      renameSync(draft, file)
    }
  } catch {
    // On a full or read-only disk, the next start is only slower.
  }
}

function readPack(name: string): Pack {
  const filename = `${__dirname}/${name}.cjs`
  // Each command has its own caches, so that it loads no function that only another one calls.
  const file = cacheFolder && `${cacheFolder}/${installation}-${command}-${name}`
  const { runs, code } = file ? readCache(file) : { runs: 0 }
  const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData: code })
  if (file) loaded.push({ file, script, runs: script.cachedDataRejected ? 0 : runs })
  return script.runInThisContext()
}

const pieces: Record<string, Piece> = {}
const exportsOf: Record<string, object> = {}

/** Stands in for `require`. A piece's name is its pack's, `#` and a number; any other name is a module of Node's. */
function load(name: string): unknown {
  if (exportsOf[name]) return exportsOf[name]
  const [pack = '', number] = name.split('#')
  if (!number) return process.getBuiltinModule(name)
  if (!pieces[name]) Object.assign(pieces, readPack(pack)(__dirname))
  exportsOf[name] = {}
  pieces[name]?.(exportsOf[name], load)
  return exportsOf[name]
}

process.on('exit', saveCaches)
load(FIRST_PIECE)
