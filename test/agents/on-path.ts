import { mkdirSync, symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { BIN, type User } from '../support/cli.ts'

/** Installs ondeck for a user, on a PATH that has none of the developer's own programs. Gives its folder. */
export function putOnPath(user: User, moreFolders: string[] = []): string {
  const bin = join(user.folder, 'bin')
  mkdirSync(bin)
  symlinkSync(BIN, join(bin, 'ondeck'))
  symlinkSync(process.execPath, join(bin, 'node'))
  user.env.PATH = [bin, ...moreFolders, '/usr/bin', '/bin'].join(delimiter)
  return bin
}
