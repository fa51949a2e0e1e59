import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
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

/** Replaces a file whole, so that no reader sees half of it. It is the user's alone unless `mode` says otherwise. */
export function writeWhole(path: string, content: string, mode = 0o600): void {
  makePrivateFolder(dirname(path))
  const draft = `${path}.${process.pid}.tmp`
  try {
    writeFileSync(draft, content, { mode })
    renameSync(draft, path)
  } catch (error) {
    rmSync(draft, { force: true })
    throw error
  }
}

/** A file that a person may have saved, or a descriptor, as UTF-8 without its byte-order mark. */
export const readText = (file: string | number): string => new TextDecoder().decode(readFileSync(file))

/** A settings file. One that is missing or blank has no settings. */
export function readJsonFile(path: string): Record<string, unknown> {
  return parseJsonObject((existsSync(path) && readText(path).trim()) || '{}', path)
}
