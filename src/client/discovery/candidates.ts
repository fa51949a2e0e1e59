/** Finds the files of a checkout that may be its hand-off, by their names and times alone. */
import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { claudeFolder } from '../../agents/claude/hooks.ts'
import { compare } from '../../text/phrases.ts'
import type { Checkout } from '../checkout.ts'
import { surroundings } from '../setup/surroundings.ts'
import { ARCHIVES, type FileRole, nameKey, PLACES } from './places.ts'
import { baseOf, openTree, type Tree } from './tree.ts'

export interface CandidateFile {
  path: string
  /** As the header shows it. */
  source: string
  role: FileRole
}

/** The files that may be a project's hand-off, in the order in which they are merged. */
export interface CandidateFiles {
  /** The files in `.claude/session-notes`, the newest first. The first one that has a list counts. */
  notes: CandidateFile[]
  others: CandidateFile[]
  /** Files with a hand-off's name that must not be read, each with why. */
  refused: string[]
}

type Found = Omit<CandidateFile, 'path'>

const DATED = /^(\d{4}-\d\d-\d\d)(?:-(\d+))?\.md$/i
const DATE_IN_NAME = /(20\d\d)[-_.]?([01]\d)[-_.]?([0-3]\d)/
const NOT_A_HANDOFF = /^(?:readme|index)\.md$|template/i
/** How many session notes are watched for changes. */
const NOTES_WATCHED = 5
/** How many of them are searched for a list. */
const NOTES_SEARCHED = 30

/** `2026-07-22-2.md` is that day's second entry, so it sorts after `2026-07-22.md`. */
function newestFirst(sources: string[]): Found[] {
  const dated = sources.flatMap((source) => {
    const [, day, entry = '1'] = DATED.exec(baseOf(source)) ?? []
    return day ? { order: day + entry.padStart(6, '0'), source } : []
  })
  return dated.sort((a, b) => compare(b.order, a.order)).map(({ source }) => ({ source, role: 'part' }))
}

/** The one that changed last. A clone gives all its files about one time, and then their names decide. */
function lastChanged(root: string, sources: string[]): string | undefined {
  const files = sources.map((source) => {
    const path = join(root, source)
    const second = existsSync(path) ? Math.floor(statSync(path).mtimeMs / 1000) : 0
    return { source, second, order: source.replace(/\d+/g, (digits) => digits.padStart(9, '0')) }
  })
  return files.sort((a, b) => b.second - a.second || compare(b.order, a.order))[0]?.source
}

/** As a number such as 20270102; 0 for a name with no date. */
const dayInName = (source: string): number => Number(DATE_IN_NAME.exec(baseOf(source))?.slice(1).join('') ?? 0)

/** The newest file by the date in its name, and the newest of those that have none. Only a read can date the two. */
function newestHandoffs(root: string, sources: string[]): Found[] {
  const handoffs = sources.filter((source) => /\.md$/i.test(source) && !NOT_A_HANDOFF.test(baseOf(source)))
  const lastDay = Math.max(0, ...new Set(handoffs.map(dayInName)))
  return [...new Set([lastDay, 0])].flatMap((day): Found[] => {
    const ofThatDay = handoffs.filter((source) => dayInName(source) === day)
    const source = lastChanged(root, ofThatDay)
    return source ? [{ source, role: 'whole' }] : []
  })
}

function namedFiles(tree: Tree): Found[] {
  const keyed = new Map<string, { source: string; key: string }[]>()
  const filesIn = (folder: string): { source: string; key: string }[] => {
    const files = keyed.get(folder) ?? tree.list(folder).map((source) => ({ source, key: nameKey(baseOf(source)) }))
    keyed.set(folder, files)
    return files
  }
  return PLACES.flatMap(({ folders, names, role }) => {
    const files = folders.flatMap(filesIn)
    return names
      .map(nameKey)
      .flatMap((name) => files.filter(({ key }) => key === name).map(({ source }) => ({ source, role })))
  })
}

/** Claude Code keeps it outside the checkout, where no clone can put a file. */
function memoryFile(mainRoot: string): CandidateFile[] {
  const source = 'next-session-todo.md'
  const path = join(claudeFolder(surroundings), 'projects', mainRoot.replace(/[^a-zA-Z0-9]/g, '-'), 'memory', source)
  return existsSync(path) && statSync(path).isFile() ? [{ path, source, role: 'part' }] : []
}

/** Looks only at names, so that a first paint can afford it. */
export function findCandidates({ root, mainRoot, file }: Pick<Checkout, 'root' | 'mainRoot' | 'file'>): CandidateFiles {
  const tree = openTree(root)
  const refused: string[] = []
  const seen = new Set<string>()
  const admit = (found: Found): CandidateFile[] => {
    const resolved = tree.resolve(found.source)
    if ('refusal' in resolved) {
      refused.push(`${found.source} (${resolved.refusal})`)
      return []
    }
    // A link to another candidate is no second hand-off.
    if (seen.has(resolved.path)) return []
    seen.add(resolved.path)
    return [{ ...found, ...resolved }]
  }

  const named = file === undefined ? [] : admit({ source: file.replace(/^\.\//, ''), role: 'whole' })
  if (named.length > 0) return { notes: [], others: named, refused }

  const hasDiary = (folder: string): boolean => folder !== 'node_modules' && existsSync(join(root, folder, 'diary'))
  const diaries = ['diary', ...tree.folders().flatMap((folder) => (hasDiary(folder) ? `${folder}/diary` : []))]
  const notes = newestFirst(tree.list('.claude/session-notes')).slice(0, NOTES_SEARCHED).flatMap(admit)
  const others = [
    ...newestFirst(diaries.flatMap(tree.list)).slice(0, 1).flatMap(admit),
    ...memoryFile(mainRoot),
    ...namedFiles(tree).flatMap(admit),
    ...newestHandoffs(root, ARCHIVES.flatMap(tree.list)).flatMap(admit),
  ]
  return { notes, others, refused }
}

/** Changes whenever the local hand-off may have; empty where there is none. */
export function fingerprintOf({ notes, others, refused }: CandidateFiles, { settings, section }: Checkout): string {
  const files = [...notes.slice(0, NOTES_WATCHED), ...others].map(({ path, source }) => {
    const stats = statSync(path, { throwIfNoEntry: false })
    return [source, stats?.size, stats?.mtimeMs, stats?.ctimeMs]
  })
  return files.length ? JSON.stringify([files, settings, section, ...refused]) : ''
}
