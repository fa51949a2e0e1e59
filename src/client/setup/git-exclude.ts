import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeWhole } from '../../system/files.ts'

/** Adds a rule to git's private list of ignored files, which is itself never committed. */
export function keepOutOfCommits(gitFolder: string, rule: string): void {
  const file = join(gitFolder, 'info', 'exclude')
  const rules = existsSync(file) ? readFileSync(file, 'utf8') : ''
  if (!rules.includes(rule)) writeWhole(file, `${rules}\n${rule}\n`, 0o644)
}
