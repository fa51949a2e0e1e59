import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmdirSync,
  rmSync,
  statSync,
} from 'node:fs'
import { dirname, join, relative, resolve, sep } from 'node:path'
import type { SettingsFile, Setup, SetupTarget } from '../../agents/agent.ts'
import { diskFault, OndeckError } from '../../errors.ts'
import { writeWhole } from '../../system/files.ts'
import { readInput } from '../../system/streams.ts'
import { findCheckout, isInside } from '../checkout.ts'
import { keepOutOfCommits } from '../git-files.ts'
import { editedText, isUsersOwn } from './edits.ts'
import { AGENT_FILE_BYTES } from './surroundings.ts'

const BYTE_ORDER_MARK = '\uFEFF'

export interface Installation {
  changed: string[]
  /** Files of ondeck's names that the user has made their own. */
  kept: string[]
}

const refusal = (path: string, cause: string): OndeckError =>
  new OndeckError('invalid', `${path} ${cause} Nothing was changed.`)

/** A link in a checkout may have come with a clone, so it must not lead to the user's other files, or into git's. */
function checkLink(link: string, root: string | undefined): void {
  if (!existsSync(link)) throw refusal(link, 'is a link to something that does not exist.')
  if (!root) return
  const real = realpathSync.native(link)
  if (isInside(root, real) && !isInside(join(root, '.git'), real)) return
  throw refusal(link, "is a link that leads out of this checkout's files. Remove it, or use --global.")
}

/** Makes sure that a regular file can be at this path. */
function checkPath(path: string, root: string | undefined, isFolder = false): void {
  if (path === root || dirname(path) === path) return
  checkPath(dirname(path), root, true)
  const entry = lstatSync(path, { throwIfNoEntry: false })
  if (!entry) return
  if (entry.isSymbolicLink()) checkLink(path, root)
  const stats = statSync(path)
  if (isFolder && !stats.isDirectory()) throw refusal(path, 'is a file, where the agent needs a folder. Move it away.')
  if (!isFolder && !stats.isFile()) throw refusal(path, 'is not a regular file. Move it away.')
}

function readSettings(path: string, root: string | undefined): string {
  checkPath(path, root)
  return existsSync(path) ? readInput(path, Math.min(statSync(path).size, AGENT_FILE_BYTES)) : ''
}

/** A settings file may be a link into a dotfiles repository. It stays one, and keeps its mode and byte-order mark. */
function replaceFile(path: string, text: string): void {
  const mark = readFileSync(path, 'utf8').startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : ''
  writeWhole(realpathSync(path), mark + text, statSync(path).mode)
}

/** Removes a file, and the folders below `top` that this leaves empty. */
function removeWithFolders(path: string, top: string): void {
  rmSync(path)
  const isEmptyFolder = (at: string): boolean => lstatSync(at).isDirectory() && !readdirSync(at).length
  for (let at = dirname(path); at !== top && isInside(top, at) && isEmptyFolder(at); at = dirname(at)) rmdirSync(at)
}

function save(file: SettingsFile, text: string, root: string | undefined, top: string): void {
  const { path } = file
  const isShared = !('text' in file)
  try {
    if (!existsSync(path)) {
      if (root) mkdirSync(dirname(path), { recursive: true })
      writeWhole(path, text, root ? 0o644 : 0o600)
    } else if (text.trim()) {
      replaceFile(path, text)
    } else if (isShared && lstatSync(path).isSymbolicLink()) {
      // The link is the user's, so it stays, and leads to empty settings.
      replaceFile(path, path.endsWith('.toml') ? '' : '{}\n')
    } else {
      removeWithFolders(path, top)
    }
  } catch (error) {
    throw diskFault((error as NodeJS.ErrnoException).code, path) ?? error
  }
}

/** The agent's files, with paths as this system writes them. */
export const filesOf = (setup: Setup, target: SetupTarget): SettingsFile[] =>
  setup.files(target).map((file) => ({ ...file, path: resolve(file.path) }))

function keepUncommitted(path: string): void {
  const { root, git } = findCheckout(dirname(path))
  if (git) keepOutOfCommits(git.common, `/${relative(root, path).replaceAll(sep, '/')}`)
}

/** Puts ondeck into an agent's settings, or takes it out. A faulty file leaves all of them as they were. */
export function applySetup(setup: Setup, target: SetupTarget, install: boolean): Installation {
  const { root, machine } = target
  const files = new Map<string, { file: SettingsFile; before: string; after: string }>()
  for (const file of filesOf(setup, target)) {
    // One file can hold both hooks and servers, and two names can be links to one file.
    const before = readSettings(file.path, root)
    const key = existsSync(file.path) ? realpathSync(file.path) : file.path
    files.set(key, { file, before, after: editedText(files.get(key)?.after ?? before, file, install) })
  }

  const changes = [...files.values()].filter(({ before, after }) => before !== after)
  for (const { file, after } of changes) save(file, after, root, root ?? resolve(setup.folder(machine)))
  for (const { file } of changes) if (install && file.kind === 'hooks' && file.personal) keepUncommitted(file.path)
  const kept = [...files.values()].filter(({ file, before }) => 'text' in file && isUsersOwn(before))
  return { changed: changes.map(({ file }) => file.path), kept: kept.map(({ file }) => file.path) }
}
