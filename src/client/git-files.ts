/** Uses git's own files, since starting `git` would take a fifth of the time that a first paint has. */
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { hostOfSshAlias } from '../github/hosts.ts'
import { projectOfRemote } from '../lists/settings.ts'
import { writeWhole } from '../system/files.ts'

export interface GitFolders {
  /** This working tree's. */
  own: string
  /** The one that all its worktrees share. */
  common: string
}

export interface Remote {
  host: string
  /** The project that it stands for. */
  project: string
}

const textOf = (path: string): string => (existsSync(path) ? readFileSync(path, 'utf8').trim() : '')

export function gitFoldersOf(root: string): GitFolders {
  const dotGit = join(root, '.git')
  if (statSync(dotGit).isDirectory()) return { own: dotGit, common: dotGit }
  const own = resolve(root, textOf(dotGit).replace(/^gitdir:\s*/, ''))
  return { own, common: resolve(own, textOf(join(own, 'commondir'))) }
}

/** Where git names the branch: in HEAD, or during a rebase in the rebase's own folder. */
const BRANCH_FILES = ['HEAD', 'rebase-merge/head-name', 'rebase-apply/head-name']
/** What HEAD says in a repository that keeps its references in a reftable. */
const NO_BRANCH = '.invalid'

export function branchOf({ own }: GitFolders): string | undefined {
  for (const file of BRANCH_FILES) {
    const branch = /refs\/heads\/(.+)/.exec(textOf(join(own, file)))?.[1]
    if (branch) return branch === NO_BRANCH ? undefined : branch
  }
  return undefined
}

/** When HEAD last moved, by a commit, a pull or a change of branch; 0 before the first commit. */
export const headMovedAt = ({ own }: GitFolders): number =>
  statSync(join(own, 'logs', 'HEAD'), { throwIfNoEntry: false })?.mtimeMs ?? 0

/** The versions of git's index that hold each path whole. Version 4 leaves out what a path shares with the last. */
const PLAIN_INDEX_VERSIONS = [2, 3]
const INDEX_VERSION_OFFSET = 4
/** A split index keeps most of its paths in a file whose name starts so. */
const SPLIT_INDEX = 'sharedindex.'
/** A sparse index names some folders in place of their files, and has an extension with this signature. */
const SPARSE_INDEX = 'sdir'

/** False only where it is certain that git tracks no file of this name, in any folder. */
export function mayTrack({ own }: GitFolders, name: string): boolean {
  try {
    const files = readdirSync(own)
    // A new repository has no index yet. A folder with no HEAD either is none, and git looks further up.
    if (!files.includes('index')) return !files.includes('HEAD')
    const index = readFileSync(join(own, 'index'))
    const isSplit = files.some((file) => file.startsWith(SPLIT_INDEX))
    const isPlain = PLAIN_INDEX_VERSIONS.includes(index.readUInt32BE(INDEX_VERSION_OFFSET))
    if (isSplit || !isPlain || index.includes(SPARSE_INDEX)) return true
    // macOS may give a name with its accents apart, and git joins them.
    return index.includes(name) || index.includes(name.normalize())
  } catch {
    // Git itself is the judge of an index that cannot be read.
    return true
  }
}

const REMOTE_SECTION = /^\s*\[remote "([^"]+)"\][^[]*?^\s*url\s*=\s*"?([^\s"]+)/gm
const URL_ADDRESS = /^(?!file:)[\w+]+:\/\/(?:[^@/]+@)?([\w.-]+)(?::\d*)?\/(.+)$/
/** `git@github.com:acme/web`. One letter before the colon is a Windows drive. */
const SSH_ADDRESS = /^(?:[^@/]+@)?([\w.-]{2,}):(?!\/\/)(.+)$/

/** Undefined for a path on this machine, which names no project. */
function remoteAt(url: string): Remote | undefined {
  const [, written, path = ''] = URL_ADDRESS.exec(url) ?? SSH_ADDRESS.exec(url) ?? []
  const steps = path.replace(/\.git\/?$/, '').match(/[\w.-]+/g) ?? []
  if (!written || steps.length < 2) return undefined
  const isAlias = (name: string): boolean => !name.includes('.')
  const host = isAlias(written) ? hostOfSshAlias(written, textOf(join(homedir(), '.ssh', 'config'))) : written
  // An alias that is not resolved may be any host, github.com included.
  return { host, project: isAlias(host) ? steps.slice(-2).join('/') : projectOfRemote(host, steps.join('/')) }
}

/** The remotes by their names. */
export function remotesOf({ common }: GitFolders): Map<string, Remote> {
  const remotes = new Map<string, Remote>()
  for (const [, name = '', url = ''] of textOf(join(common, 'config')).matchAll(REMOTE_SECTION)) {
    const remote = remoteAt(url.toLowerCase())
    if (remote) remotes.set(name, remote)
  }
  return remotes
}

/** Adds a rule to git's private list of ignored files, which is itself never committed. */
export function keepOutOfCommits(gitFolder: string, rule: string): void {
  const file = join(gitFolder, 'info', 'exclude')
  const rules = existsSync(file) ? readFileSync(file, 'utf8') : ''
  if (!rules.includes(rule)) writeWhole(file, `${rules}\n${rule}\n`, 0o644)
}
