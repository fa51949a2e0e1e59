import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { OndeckError } from '../errors.ts'
import { PROJECT_NAME, PROJECT_NAME_RULE, type Settings } from '../lists/settings.ts'
import { readJsonFile } from '../system/files.ts'

export interface Checkout {
  /** The top of the working tree, or the folder itself outside git. */
  root: string
  /** The working tree that this one is a worktree of; else `root`. */
  mainRoot: string
  /** The git folder that all its worktrees share. */
  gitFolder?: string
  project: string
  /** `--project` names another project than this folder's, so the files here are not that project's. */
  foreign: boolean
  /** From `.ondeck.json`. It arrives with any clone, so nothing but these fields is ever read from it. */
  settings: Settings
  section?: string
}

function findUp(folder: string, name: string): string | undefined {
  for (let at = folder; ; at = dirname(at)) {
    if (existsSync(join(at, name))) return at
    if (at === dirname(at)) return undefined
  }
}

const readLine = (path: string): string => readFileSync(path, 'utf8').trim()

function commonGitFolder(root: string): string {
  const dotGit = join(root, '.git')
  if (statSync(dotGit).isDirectory()) return dotGit
  const own = resolve(root, readLine(dotGit).replace(/^gitdir:\s*/, ''))
  const pointer = join(own, 'commondir')
  return existsSync(pointer) ? resolve(own, readLine(pointer)) : own
}

const REMOTE = /^\s*\[remote "([^"]+)"\][^[]*?^\s*url\s*=\s*"?([^\s"]+)/gm
/** A remote that is a path on this machine names no project. */
const ADDRESS =
  /^(?!file:|[a-z]:[\\/])(?:[\w+]+:\/\/)?(?:[^@/]+@)?([\w.-]*\w)(?=:|(?<=:\/\/.*)\/)[:/](?:.*\/)?~?([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/i

/** Reads git's own file: starting `git` would take a fifth of the time that a first paint has. */
function remotesOf(gitFolder: string | undefined): Map<string, { host: string; name: string }> {
  const path = gitFolder && join(gitFolder, 'config')
  const config = path && existsSync(path) ? readFileSync(path, 'utf8') : ''
  return new Map(
    [...config.matchAll(REMOTE)].flatMap(([, remote = '', url = '']) => {
      const [, host, name] = ADDRESS.exec(url.toLowerCase()) ?? []
      return host && name ? [[remote, { host, name }]] : []
    }),
  )
}

/** The folder's name, and an FNV-1a hash of its path that keeps it apart from others of that name. */
function nameAfter(folder: string): string {
  let hash = 0x811c9dc5
  for (const byte of Buffer.from(folder)) hash = Math.imul(hash ^ byte, 0x01000193)
  const name = basename(folder)
    .replace(/[^\w.-]+/g, '-')
    .slice(0, 60)
  return `${name}-${(hash >>> 0).toString(16).padStart(8, '0')}`
}

/** Finds the project that a folder belongs to. `named` is `--project`. */
export function findCheckout(folder: string, named?: string): Checkout {
  const start = existsSync(folder) ? realpathSync.native(folder) : resolve(folder)
  const gitRoot = findUp(start, '.git')
  const root = gitRoot ?? findUp(start, '.ondeck.json') ?? start
  const gitFolder = gitRoot && commonGitFolder(gitRoot)
  const mainRoot = gitFolder && basename(gitFolder) === '.git' ? dirname(gitFolder) : root
  const remotes = remotesOf(gitFolder)
  const remote = remotes.get('origin') ?? [...remotes.values()][0]

  const file = readJsonFile(join(root, '.ondeck.json'))
  for (const field of ['project', 'section']) {
    if (file[field] !== undefined && typeof file[field] !== 'string') {
      throw new OndeckError('invalid', `"${field}" in ${join(root, '.ondeck.json')} must be a string.`)
    }
  }
  const { project, section, aliases, watch, ideas } = file as Settings & { project?: string; section?: string }
  const own = (project ?? remote?.name)?.toLowerCase()
  const name = (named ?? own ?? nameAfter(mainRoot)).toLowerCase()
  if (!PROJECT_NAME.test(name))
    throw new OndeckError('invalid', `"${name}" cannot name a project: ${PROJECT_NAME_RULE}.`)
  const upstream = remotes.get('upstream')?.name
  const origin = project ? {} : { host: remote?.host, upstream: upstream === own ? undefined : upstream }
  const settings = { aliases, watch, ideas, ...origin }
  return { root, mainRoot, gitFolder, project: name, foreign: own !== undefined && own !== name, settings, section }
}
