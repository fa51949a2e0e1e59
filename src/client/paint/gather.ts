import { spawnSync } from 'node:child_process'
import { statSync } from 'node:fs'
import { basename, dirname, isAbsolute, relative, resolve } from 'node:path'
import { OndeckError } from '../../errors.ts'
import { MAX_BYTES } from '../../handoff/limits.ts'
import type { Source } from '../../handoff/types.ts'
import type { WrapUp } from '../../lists/wrap-up.ts'
import { readInput } from '../../system/streams.ts'
import { DAY, iso } from '../../text/phrases.ts'
import type { Checkout } from '../checkout.ts'
import type { Candidate, Candidates } from './discovery.ts'

interface Written {
  at: number
  /** The time is a commit's, so it need not be by this machine's clock. */
  committed: boolean
}

/** The commit's time if the file is committed and unchanged, else its modification time. */
function writtenAt(path: string): Written {
  const git = (...args: string[]): { status: number | null; stdout: string } =>
    spawnSync('git', ['--literal-pathspecs', '--no-optional-locks', ...args, '--', basename(path)], {
      cwd: dirname(path),
      encoding: 'utf8',
      timeout: 5000,
    })
  const unchanged = git('diff', '--quiet', '--no-ext-diff', 'HEAD').status === 0
  const seconds = unchanged && Number(git('log', '-1', '--no-show-signature', '--format=%ct').stdout)
  return seconds ? { at: seconds * 1000, committed: true } : { at: statSync(path).mtimeMs, committed: false }
}

function wrapUpOf(checkout: Checkout, [first, ...merged]: [Source, ...Source[]], { at, committed }: Written): WrapUp {
  const { project, foreign, settings, section } = checkout
  return {
    project,
    ...first,
    merged,
    at: iso(at),
    inferred: true,
    clock: committed ? undefined : iso(Date.now()),
    ...(!foreign && { settings, section }),
  }
}

/** A file that the user named, or standard input for `-`. */
export function gatherFile(checkout: Checkout, file: string): WrapUp {
  const markdown = readInput(file, MAX_BYTES)
  if (file === '-') {
    const piped = wrapUpOf(checkout, [{ source: 'standard input', markdown }], { at: Date.now(), committed: false })
    return { ...piped, inferred: false }
  }
  const inside = relative(checkout.root, resolve(file))
  const source = inside.startsWith('..') || isAbsolute(inside) ? basename(file) : inside.replaceAll('\\', '/')
  return wrapUpOf(checkout, [{ source, markdown }], writtenAt(resolve(file)))
}

const read = ({ path, source }: Candidate): Source => ({ source, markdown: readInput(path, MAX_BYTES) })

/** The project's own hand-off files, merged. Undefined where none counts. */
export async function gatherFound(checkout: Checkout, { notes, others }: Candidates): Promise<WrapUp | undefined> {
  const { hasList, readHandoff } = await import('../../handoff/read.ts')
  const note = notes.find((candidate) => hasList(read(candidate)))
  const all = [note ?? [], others].flat()
  const hasItems = (source: Source): boolean =>
    source.markdown.trim() !== '' && (hasList(source) || readHandoff([source], { repository: null }).items.length > 0)
  // A diary entry with no list must not make an older file that has one look out of date.
  const listing = all.length > 1 ? all.filter((candidate) => hasItems(read(candidate))) : []
  const dated = (listing.length ? listing : all).map((candidate) => ({ ...candidate, ...writtenAt(candidate.path) }))
  const newest = dated.toSorted((a, b) => b.at - a.at)[0]
  if (!newest) return undefined

  const isRecent = ({ at }: Written): boolean => newest.at - at <= DAY
  const [first, ...rest] = dated
    .filter(isRecent)
    .map(read)
    .filter(({ markdown }) => markdown.trim())
  if (!first) throw new OndeckError('invalid', `${newest.source} is empty. Write a list in it, under "## Next steps".`)
  const skipped = [
    ...dated.filter((file) => !isRecent(file)).map(({ source }) => `${source} (more than a day older)`),
    ...all.filter((file) => listing.length && !listing.includes(file)).map(({ source }) => `${source} (no list)`),
  ]
  return { ...wrapUpOf(checkout, [first, ...rest], newest), skipped }
}
