import { existsSync, realpathSync } from 'node:fs'
import { delimiter, join } from 'node:path'

/** The words that start this ondeck from an agent: its name where the user's own PATH has it, else full paths. */
export function launcher(): string[] {
  const script = realpathSync(process.argv[1] as string)
  // npm and npx put folders on PATH that the agent will not have.
  const folders = (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => folder && !folder.includes('node_modules'))
  const onPath = folders.map((folder) => join(folder, 'ondeck')).find(existsSync)
  return onPath && realpathSync(onPath) === script ? ['ondeck'] : [process.execPath, script]
}

/** Words as one line for a POSIX shell, which is what agents run hooks in, on Windows too. */
export const shellLine = (words: string[]): string =>
  words.map((word) => (/^[\w./:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ')
