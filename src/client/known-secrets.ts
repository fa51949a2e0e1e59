import { type Dirent, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { basename, join, sep } from 'node:path'
import { parseEnv } from 'node:util'
import { createRedactor, type Redact } from '../redaction/redact.ts'
import { secretsAmong, type Variable } from '../redaction/variables.ts'

/** `.env`, `.env.local`, `production.env`, direnv's `.envrc` and Wrangler's `.dev.vars`. */
const ENV_FILE = /^(?:\.envrc|\.dev\.vars|.*\.env)(?:\..+)?$/
/** A file that is committed to show which variables there are. */
const TEMPLATE = /\b(?:example|sample|template|dist)\b/
const FILE_BYTES = 256 * 1024
const FILES = 50
/** Deep enough for `apps/web/.env`. */
const DEPTH = 2
const FOLDERS = 200
const NOT_THE_PROJECTS = /^(?:\..*|node_modules|vendor|target|dist|build|venv)$/

function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
  } catch {
    // The folder has gone, or this user may not list it.
    return []
  }
}

/** The nearest first. A link to a folder is not followed. */
function envFilesIn(root: string): string[] {
  const files: string[] = []
  const folders = [{ folder: root, depth: 0 }]
  for (const { folder, depth } of folders) {
    for (const entry of entriesIn(folder)) {
      const { name } = entry
      if (!entry.isDirectory()) {
        if (ENV_FILE.test(name) && !TEMPLATE.test(name)) files.push(join(folder, name))
      } else if (depth < DEPTH && folders.length < FOLDERS && !NOT_THE_PROJECTS.test(name)) {
        folders.push({ folder: join(folder, name), depth: depth + 1 })
      }
    }
  }
  return files.slice(0, FILES)
}

/** A clone may bring a link that leads anywhere, so only a regular file inside the checkout is read. */
function variablesIn(file: string, root: string): Variable[] {
  try {
    const path = realpathSync.native(file)
    const stats = statSync(path)
    if (!path.startsWith(realpathSync.native(root) + sep) || !stats.isFile() || stats.size > FILE_BYTES) return []
    return Object.entries(parseEnv(new TextDecoder().decode(readFileSync(path))))
  } catch {
    // A link that leads nowhere, or a file that this user may not read.
    return []
  }
}

/**
 * The redactor for text that leaves this machine. Besides what the rules find, it replaces the values of secret-named
 * variables in the environment and in the checkouts' `.env` files, wherever they appear. The values are read when it
 * is first called, and are kept in memory only.
 *
 * @param roots The top folders of the checkouts that the text comes from.
 */
export function localRedactor(environment: Record<string, string | undefined>, roots: string[]): Redact {
  function create(): Redact {
    const inFiles = roots.flatMap((root) => envFilesIn(root).flatMap((file) => variablesIn(file, root)))
    const names = roots.map((root) => basename(root))
    return createRedactor(secretsAmong([...Object.entries(environment), ...inFiles], names))
  }
  let redact: Redact | undefined
  return (text) => {
    redact ??= create()
    return redact(text)
  }
}
