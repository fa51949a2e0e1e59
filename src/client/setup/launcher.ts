import { existsSync, realpathSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'

const WINDOWS = process.platform === 'win32'

/** Where the user's own PATH has a program. npm and npx put folders on PATH that an agent will not have. */
export function findProgram(name: string): string | undefined {
  const folders = (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => folder && !folder.includes('node_modules'))
  const names = WINDOWS ? [`${name}.exe`, `${name}.cmd`] : [name]
  return folders.flatMap((folder) => names.map((file) => join(folder, file))).find(existsSync)
}

/** The words that start this ondeck from an agent: its name where that finds it, else full paths. */
export function launcher(): string[] {
  const script = realpathSync(process.argv[1] as string)
  const program = findProgram('ondeck')
  // On Windows npm writes a batch file beside its packages, and no link.
  const target = program && WINDOWS ? join(dirname(program), 'node_modules/ondeck/dist/ondeck.cjs') : program
  return target && existsSync(target) && realpathSync(target) === script ? ['ondeck'] : [process.execPath, script]
}
