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

/** The Node that is installed with ondeck, for systems whose own has no `node:sqlite`. */
export function pinnedNode(): string | undefined {
  const { platform, arch } = process
  const name =
    { win32: `node-win-${arch}`, darwin: `node-bin-darwin-${arch}` }[platform as string] ?? `node-${platform}-${arch}`
  const program = join('node_modules', name, 'bin', platform === 'win32' ? 'node.exe' : 'node')
  return [...foldersUp()].map((folder) => join(folder, program)).find(existsSync)
}
