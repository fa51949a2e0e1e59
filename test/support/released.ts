import { execFileSync, spawnSync } from 'node:child_process'
import { mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT, scratchFolder } from './cli.ts'

/** The commit that was released as 0.1.0. */
const RELEASE = 'd83c40b'

/** False in a shallow clone. */
export const hasRelease = spawnSync('git', ['cat-file', '-e', `${RELEASE}^{commit}`], { cwd: ROOT }).status === 0

/** Builds the released CLI from this repository's history, in a new folder, with today's packages. */
export function buildRelease() {
  const root = scratchFolder()
  execFileSync('git', ['archive', '--output', join(root, 'release.tar'), RELEASE], { cwd: ROOT })
  execFileSync('tar', ['-xf', 'release.tar'], { cwd: root })
  symlinkSync(join(ROOT, 'node_modules'), join(root, 'node_modules'))
  execFileSync(process.execPath, ['esbuild.config.ts'], { cwd: root })
  mkdirSync(join(root, 'dist', 'site'))
  return { root, bin: join(root, 'dist', 'ondeck.cjs') }
}
