import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { parseJsonObject } from '../text/json.ts'

/** A file of ondeck's own that can be rebuilt: undefined when it is missing or torn. */
export function readCache<Value>(path: string): Value | undefined {
  try {
    return JSON.parse(readFileSync(path, 'utf8'))
  } catch {
    return undefined
  }
}

export function makePrivateFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 })
  } catch (error) {
    // Node reports a read-only or full disk as ENOENT here. Making one folder alone throws the real cause.
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error
    if (dirname(path) !== path) makePrivateFolder(dirname(path))
    mkdirSync(path, { mode: 0o700 })
  }
}

/** Removes a file if it is there. `rmSync` would first load Node 20's code for removing whole trees. */
export function removeFile(path: string): void {
  try {
    unlinkSync(path)
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error
  }
}

/** The paths in a folder; none if it is not there. */
export const filesIn = (folder: string): string[] =>
  existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []

/** Removes a folder's files that have not changed for this long. */
export function removeOlderThan(folder: string, ms: number): void {
  for (const file of filesIn(folder)) {
    const changedAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0
    if (Date.now() - changedAt > ms) removeFile(file)
  }
}

/** Replaces a file whole, so that no reader sees half of it. It is the user's alone unless `mode` says otherwise. */
export function writeWhole(path: string, content: string, mode = 0o600): void {
  makePrivateFolder(dirname(path))
  const draft = `${path}.${process.pid}.tmp`
  try {
    writeFileSync(draft, content, { mode })
    renameSync(draft, path)
  } catch (error) {
    removeFile(draft)
    throw error
  }
}

/** A file that a person may have saved, or a descriptor, as UTF-8 without its byte-order mark. */
export const readText = (file: string | number): string => new TextDecoder().decode(readFileSync(file))

/** A settings file. One that is missing or blank has no settings. */
export function readJsonFile(path: string): Record<string, unknown> {
  return parseJsonObject((existsSync(path) && readText(path).trim()) || '{}', path)
}
