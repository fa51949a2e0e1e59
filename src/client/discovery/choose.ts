import { DAY, HOUR } from '../../text/phrases.ts'
import { type FileRole, MAIN_NAMES, nameKey } from './places.ts'
import { baseOf } from './tree.ts'

/** A candidate, once it has been read and dated. */
export interface ReadFile {
  source: string
  role: FileRole
  /** When it was written, in milliseconds. */
  at: number
  hasList: boolean
  /** How many pieces of work the reader found, or guessed. */
  items: number
}

export interface Chosen<File> {
  /** In the order in which they are merged. Empty where no file is a real hand-off. */
  merged: File[]
  /** Each of the others, with why: "NEXT.md (no list)". */
  skipped: string[]
}

/** A wrap-up often updates its log just after it writes the hand-off. */
const LOG_HANDICAP_MS = HOUR

/** A log is a hand-off only if it names its next work. In any other file, a list without a heading will do. */
const isReal = ({ role, hasList, items }: ReadFile): boolean => hasList || (role !== 'log' && items > 0)

const isMerged = ({ role }: ReadFile): boolean => role === 'part' || role === 'todo'

const isMain = ({ source }: ReadFile): boolean => MAIN_NAMES.some((name) => nameKey(name) === nameKey(baseOf(source)))

const freshness = ({ at, role }: ReadFile): number => (role === 'log' ? at - LOG_HANDICAP_MS : at)

/**
 * Chooses the freshest real hand-off among files that are in discovery's order, and the parts that go with it.
 *
 * @example choose([{ source: 'HANDOFF.md', role: 'part', at: 0, hasList: true, items: 2 }]).merged.length // 1
 */
export function choose<File extends ReadFile>(files: File[]): Chosen<File> {
  const real = files.filter(isReal)
  const main = real.find((file) => file.role === 'part' && isMain(file))
  const rivals = real.filter(({ role }) => role !== 'todo' || !main)
  const [winner] = rivals.toSorted((a, b) => freshness(b) - freshness(a))

  /** Undefined for a file that is merged. */
  const whyNot = (file: File): string | undefined => {
    if (!winner || !isReal(file)) return 'no list'
    if (file === winner) return undefined
    if (!rivals.includes(file)) return `${main?.source} comes first`
    if (winner.at - file.at > DAY) return 'more than a day older'
    if (isMerged(winner) && isMerged(file)) return undefined
    return file.at < winner.at ? 'older' : `${winner.source} comes first`
  }
  return {
    merged: files.filter((file) => !whyNot(file)),
    skipped: files.filter(whyNot).map((file) => `${file.source} (${whyNot(file)})`),
  }
}
