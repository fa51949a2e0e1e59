import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { isInside } from '../checkout.ts'
import { nameKey } from './places.ts'

/** A checkout's files, as far as discovery needs them. Paths are from its top, with `/` between names. */
export interface Tree {
  /** The paths in a folder, whose own name may be spelled in any way. None if it is not there. */
  list(folder: string): string[]
  /** The paths of the folders at the top. */
  folders(): string[]
  /** Where a file really is, or why it must not be read. */
  resolve(source: string): { path: string } | { refusal: string }
}

const TEXT_FILE = /\.(?:md|markdown|mdx|txt)$/i

export const baseOf = (source: string): string => source.slice(source.lastIndexOf('/') + 1)

/** Lists each folder once, and only those that their parent's listing shows. */
export function openTree(root: string): Tree {
  const listings = new Map<string, Dirent[]>()
  let realRoot: string | undefined

  function entriesIn(folder: string): Dirent[] {
    let entries = listings.get(folder)
    try {
      entries ??= readdirSync(join(root, folder), { withFileTypes: true })
    } catch {
      // Not a folder, or one that this user may not list.
      entries = []
    }
    listings.set(folder, entries)
    return entries
  }

  const pathsIn = (folder: string): string[] =>
    entriesIn(folder).map(({ name }) => (folder ? `${folder}/${name}` : name))

  function list(folder: string): string[] {
    if (folder === '') return pathsIn('')
    const wanted = nameKey(baseOf(folder))
    const parent = folder.slice(0, Math.max(folder.lastIndexOf('/'), 0))
    return list(parent)
      .filter((path) => nameKey(baseOf(path)) === wanted)
      .flatMap(pathsIn)
  }

  /** The listings show that it is a regular file with no link on the way, which spares asking the system. */
  function isPlainFile(source: string): boolean {
    const names = source.split('/')
    return names.every((name, at) => {
      const entry = listings.get(names.slice(0, at).join('/'))?.find((listed) => listed.name === name)
      return at === names.length - 1 ? entry?.isFile() : entry?.isDirectory()
    })
  }

  // A clone may bring a link, or a name in .ondeck.json, that leads to any file of the user's.
  function resolve(source: string): ReturnType<Tree['resolve']> {
    realRoot ??= realpathSync.native(root)
    if (isPlainFile(source) && TEXT_FILE.test(source)) return { path: join(realRoot, source) }
    let path: string
    try {
      path = realpathSync.native(isAbsolute(source) ? source : join(root, source))
    } catch {
      return { refusal: 'not found' }
    }
    if (!isInside(realRoot, path)) return { refusal: 'it lies outside the checkout' }
    if (!statSync(path).isFile()) return { refusal: 'not a regular file' }
    return TEXT_FILE.test(path) ? { path } : { refusal: 'it is not a Markdown file' }
  }

  const folders = (): string[] => entriesIn('').flatMap((entry) => (entry.isFile() ? [] : entry.name))
  return { list, folders, resolve }
}
