import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'

function* foldersUp(): Generator<string> {
  for (let at = import.meta.dirname as string; at !== dirname(at); at = dirname(at)) yield at
}

/** A file of ondeck's own package, whether this runs from `src/` or from `dist/`. */
export function packageFile(...parts: string[]): string {
  const root = [...foldersUp()].find((folder) => existsSync(join(folder, 'package.json')))
  return join(root ?? '', ...parts)
}
