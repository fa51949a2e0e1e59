/** Reads a checkout's hand-off files, and dates them. */
import { existsSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, relative, resolve } from 'node:path'
import { OndeckError } from '../../errors.ts'
import { MAX_BYTES } from '../../handoff/limits.ts'
import type { Source } from '../../handoff/types.ts'
import type { WrapUp } from '../../lists/wrap-up.ts'
import { readInput } from '../../system/streams.ts'
import { iso } from '../../text/phrases.ts'
import { type Checkout, findUp, isInside } from '../checkout.ts'
import type { CandidateFile, CandidateFiles } from '../discovery/candidates.ts'
import { choose, type ReadFile } from '../discovery/choose.ts'
import { git } from '../git.ts'
import { gitFoldersOf, mayTrack } from '../git-files.ts'

/** The most files that a hand-off names as not merged. */
const MOST_SKIPPED = 50

interface Written {
  at: number
  /** The time is a commit's, so it need not be by this machine's clock. */
  committed: boolean
}

/**
 * When a file's last commit was written. A rebase gives an old commit a new time, so its author's time counts.
 * An amended commit keeps its author's time although its text is new, and the reflog tells the two apart.
 */
async function committedAt(folder: string, name: string): Promise<number | undefined> {
  const found = await git(folder, 'log', '-1', '--no-show-signature', '--format=%H %at %ct', '--', name)
  if (!found) return undefined
  const [commit, ...seconds] = found.split(' ')
  const [authored, committed] = seconds.map((time) => Number(time) * 1000) as [number, number]
  if (authored >= committed) return committed
  const moves = await git(folder, 'reflog', '--no-show-signature', '--format=%H %gs')
  return moves?.includes(`${commit} commit (amend)`) ? committed : authored
}

/** Starting git is slow, so it is not asked about a file that its index does not name. */
async function isCommitted(folder: string, name: string): Promise<boolean> {
  const root = findUp(realpathSync.native(folder), '.git')
  if (root && !mayTrack(gitFoldersOf(root), name)) return false
  return (await git(folder, 'status', '--porcelain', '--ignored', '-unormal', '--', name)) === ''
}

/** The commit's time if the file is committed and unchanged, else its modification time. */
async function writtenAt(path: string): Promise<Written> {
  const [folder, name] = [dirname(path), basename(path)]
  const at = (await isCommitted(folder, name)) ? await committedAt(folder, name) : undefined
  return at ? { at, committed: true } : { at: statSync(path).mtimeMs, committed: false }
}

function wrapUpOf(checkout: Checkout, [first, ...merged]: [Source, ...Source[]], { at, committed }: Written): WrapUp {
  const { project, foreign, settings, section, branch, id } = checkout
  return {
    project,
    ...first,
    merged,
    at: iso(at),
    inferred: true,
    clock: committed ? undefined : iso(Date.now()),
    ...(!foreign && { settings, section, branch, checkout: id }),
  }
}

/** A file that the user named, or standard input for `-`. */
export async function gatherFile(checkout: Checkout, file: string): Promise<WrapUp> {
  if (file === '-') {
    const piped = { source: 'standard input', markdown: readInput(file, MAX_BYTES) }
    return { ...wrapUpOf(checkout, [piped], { at: Date.now(), committed: false }), inferred: false }
  }
  const path = resolve(file)
  const isHere = isInside(checkout.root, path)
  // Whoever names HANDOFF.md in a clone has not asked for the private file that it links to.
  if (checkout.git && isHere && existsSync(path) && !isInside(checkout.root, realpathSync.native(path))) {
    const target = realpathSync.native(path)
    throw new OndeckError('invalid', `${file} is a link out of the checkout. If you mean ${target}, name that.`)
  }
  const source = isHere ? relative(checkout.root, path).replaceAll('\\', '/') : basename(file)
  return wrapUpOf(checkout, [{ source, markdown: readInput(file, MAX_BYTES) }], await writtenAt(path))
}

type Gathered = ReadFile & Written & { text: Source }

/** The project's own hand-off: the freshest one, and the parts that go with it. Undefined where no file counts. */
export async function gatherFound(checkout: Checkout, candidates: CandidateFiles): Promise<WrapUp | undefined> {
  const { notes, others, refused } = candidates
  const dating = Promise.all(others.map(({ path }) => writtenAt(path)))
  const { survey } = await import('../../handoff/read.ts')
  const unreadable: { source: string; error: unknown }[] = []

  function read({ path, source, role }: CandidateFile): Omit<Gathered, keyof Written> | undefined {
    try {
      const text = { source, markdown: readInput(path, MAX_BYTES) }
      // A lone hand-off needs no choosing, so only the store parses it.
      const isLone = notes.length === 0 && others.length === 1 && role !== 'log'
      if (isLone) return { text, source, role, hasList: true, items: 0 }
      return { text, source, role, ...survey(text) }
    } catch (error) {
      unreadable.push({ source, error })
      return undefined
    }
  }

  const files: Gathered[] = []
  for (const note of notes) {
    const file = read(note)
    if (!file?.hasList) continue
    files.push({ ...file, ...(await writtenAt(note.path)) })
    break
  }
  const times = await dating
  for (const [index, candidate] of others.entries()) {
    const file = read(candidate)
    if (file) files.push({ ...file, ...(times[index] as Written) })
  }

  const { merged, skipped } = choose(files)
  // With no real hand-off, the store says what is wrong with the file that was meant as one.
  const chosen = merged.length > 0 ? merged : files.filter(({ role }) => role !== 'log').slice(0, 1)
  const [first, ...rest] = chosen.map(({ text }) => text)
  const [newest] = chosen.toSorted((a, b) => b.at - a.at)
  if (!first || !newest) {
    if (unreadable[0]) throw unreadable[0].error
    return undefined
  }
  const left = [...skipped, ...refused, ...unreadable.map(({ source, error }) => `${source} (${causeOf(error)})`)]
  return { ...wrapUpOf(checkout, [first, ...rest], newest), skipped: left.slice(0, MOST_SKIPPED) }
}

const causeOf = (error: unknown): string =>
  error instanceof OndeckError && error.code === 'too_large' ? 'too large' : 'not readable as UTF-8 text'
