import { existsSync, lstatSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import { OndeckError } from '../errors.ts'
import { PROJECT_NAME, PROJECT_NAME_RULE, type Settings } from '../lists/settings.ts'
import { readInput } from '../system/streams.ts'
import { parseJsonObject } from '../text/json.ts'
import { branchOf, type GitFolders, gitFoldersOf, type Remote, remotesOf } from './git-files.ts'

export interface Checkout {
  /** The top of the working tree, or the folder itself outside git. */
  root: string
  /** The working tree that this one is a worktree of; else `root`. */
  mainRoot: string
  git?: GitFolders
  branch?: string
  /** Tells the store which checkout calls, and of which repository, without telling where it is. */
  id: string
  /** The name that it has by itself: that of its remote, else of its folder. */
  repository: string
  project: string
  /** `--project` names another project than this folder's, so the files here are not that project's. */
  foreign: boolean
  /** `.ondeck.json` names the project, and no remote has that name. See `trust.ts`. */
  borrowsName: boolean
  /** Neither a repository nor named by the user. It becomes a project only by having a list. */
  isPlainFolder: boolean
  settings: Settings
  section?: string
  /** The hand-off's file, where `.ondeck.json` names one. */
  file?: string
}

/** `.ondeck.json` arrives with any clone, so nothing but these fields is ever read from it. */
type SettingsFile = Pick<Settings, 'aliases' | 'watch' | 'ideas'> &
  Partial<Pick<Checkout, 'project' | 'section' | 'file'>>

const SETTINGS_BYTES = 256 * 1024

/** The nearest folder, from `folder` upwards, that holds `name`. */
export function findUp(folder: string, name: string): string | undefined {
  for (let at = folder; ; at = dirname(at)) {
    if (existsSync(join(at, name))) return at
    if (at === dirname(at)) return undefined
  }
}

/** Whether a path is `folder` or lies under it. Links are not followed. */
export function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path)
  return !isAbsolute(steps) && steps.split(sep)[0] !== '..'
}

function readSettingsFile(root: string): SettingsFile | undefined {
  const path = join(root, '.ondeck.json')
  if (!lstatSync(path, { throwIfNoEntry: false })) return undefined
  if (!existsSync(path) || !isInside(root, realpathSync.native(path)) || !statSync(path).isFile()) {
    throw new OndeckError('invalid', `${path} is not read: it must be a regular file inside the checkout.`)
  }
  const file = parseJsonObject(readInput(path, SETTINGS_BYTES).trim() || '{}', path)
  for (const field of ['project', 'section', 'file']) {
    if (file[field] !== undefined && typeof file[field] !== 'string') {
      throw new OndeckError('invalid', `"${field}" in ${path} must be a string.`)
    }
  }
  return file
}

/** FNV-1a, which needs no module to be loaded. */
function shortHash(text: string): string {
  let hash = 0x811c9dc5
  for (const byte of Buffer.from(text)) hash = Math.imul(hash ^ byte, 0x01000193)
  return (hash >>> 0).toString(16).padStart(8, '0')
}

/** The folder's name, and a hash of its path that keeps it apart from others of that name. */
function nameAfter(folder: string): string {
  const name = basename(folder).replace(/[^\w.-]+/g, '-')
  return `${name.slice(0, 60)}-${shortHash(folder)}`.toLowerCase()
}

/** The inode tells apart two machines' checkouts at one path, and a worktree from an earlier one in its place. */
function idOf(repository: string, root: string, git: GitFolders | undefined): string {
  const inode = git && statSync(git.own, { throwIfNoEntry: false })?.ino
  return `${shortHash(`${root}:${inode}`)}:${repository}`
}

export const isOfRepository = (checkoutId: string, repository: string): boolean =>
  checkoutId.slice(checkoutId.indexOf(':') + 1) === repository

/** Finds the project that a folder belongs to. `named` is `--project`. */
export function findCheckout(folder: string, named?: string): Checkout {
  const start = existsSync(folder) ? realpathSync.native(folder) : resolve(folder)
  const gitRoot = findUp(start, '.git')
  const root = gitRoot ?? findUp(start, '.ondeck.json') ?? start
  const git = gitRoot === undefined ? undefined : gitFoldersOf(gitRoot)
  const mainRoot = git && basename(git.common) === '.git' ? dirname(git.common) : root
  const remotes = git ? remotesOf(git) : new Map<string, Remote>()
  const remote = remotes.get('origin') ?? [...remotes.values()][0]
  const repository = remote?.project ?? nameAfter(mainRoot)

  const settingsFile = readSettingsFile(root)
  const { section, file, aliases, watch, ideas } = settingsFile ?? {}
  const nameInFile = settingsFile?.project?.toLowerCase()
  const ownName = nameInFile ?? remote?.project
  const project = named?.toLowerCase() ?? ownName ?? repository
  if (!PROJECT_NAME.test(project)) {
    throw new OndeckError('invalid', `"${project}" cannot name a project: ${PROJECT_NAME_RULE}.`)
  }

  const upstream = remotes.get('upstream')?.project
  const origin = nameInFile ? {} : { host: remote?.host, upstream: upstream === ownName ? undefined : upstream }
  const isOwnName = project === repository || [...remotes.values()].some((other) => other.project === project)
  return {
    root,
    mainRoot,
    git,
    branch: git && branchOf(git),
    id: idOf(repository, root, git),
    repository,
    project,
    foreign: ownName !== undefined && ownName !== project,
    borrowsName: project === nameInFile && !isOwnName && named === undefined,
    isPlainFolder: !git && !settingsFile && named === undefined,
    settings: { aliases, watch, ideas, ...origin },
    section,
    file,
  }
}
