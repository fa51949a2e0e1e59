import { existsSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { Checkout } from '../checkout.ts'
import { claudeFolder } from '../config.ts'

export interface Candidate {
  path: string
  /** As the header shows it. */
  source: string
}

/** The files that may be a project's hand-off, in the order in which they are merged. */
export interface Candidates {
  /** The newest first; the first one that has a list counts. */
  notes: Candidate[]
  others: Candidate[]
}

const DATED = /^(\d{4}-\d\d-\d\d)(?:-(\d+))?\.md$/i
const NAMES = ['handoff.md', 'session_handoff.md', 'next_session.md', 'next.md']
/** How many session notes are watched for changes. */
const NOTES_WATCHED = 5

function namesIn(folder: string): string[] {
  try {
    return existsSync(folder) ? readdirSync(folder) : []
  } catch {
    return []
  }
}

/** `2026-07-22-2.md` is that day's second entry, so it sorts after `2026-07-22.md`. */
function newestFirst(root: string, folders: string[]): Candidate[] {
  const dated = folders.flatMap((folder) =>
    namesIn(join(root, folder)).flatMap((name) => {
      const [, day, entry = '1'] = DATED.exec(name) ?? []
      return day ? { order: day + entry.padStart(6, '0'), source: `${folder}/${name}` } : []
    }),
  )
  return dated.sort((a, b) => (a.order < b.order ? 1 : -1)).map(({ source }) => ({ source, path: join(root, source) }))
}

/** Looks only at names, so that a first paint can afford it. */
export function findCandidates({ root, mainRoot }: Checkout): Candidates {
  const top = namesIn(root)
  const diaries = ['diary', ...top.filter((name) => name !== 'node_modules').map((name) => `${name}/diary`)]
  const memory = join(
    claudeFolder(),
    'projects',
    mainRoot.replace(/[^a-zA-Z0-9]/g, '-'),
    'memory',
    'next-session-todo.md',
  )
  const files = [
    ...top,
    ...['docs', '.claude'].flatMap((folder) => namesIn(join(root, folder)).map((name) => `${folder}/${name}`)),
  ]
  const called = (wanted: string): Candidate[] =>
    files
      .filter((file) => file.slice(file.indexOf('/') + 1).toLowerCase() === wanted)
      .map((source) => ({ source, path: join(root, source) }))
  const named = NAMES.flatMap(called)
  return {
    notes: newestFirst(root, ['.claude/session-notes']),
    others: [
      ...newestFirst(root, diaries).slice(0, 1),
      ...(existsSync(memory) ? [{ path: memory, source: 'next-session-todo.md' }] : []),
      ...(named.length ? named : called('todo.md')),
    ].filter(({ path }) => statSync(path, { throwIfNoEntry: false })?.isFile()),
  }
}

/** Changes whenever the local hand-off may have; empty where there is none. */
export function fingerprintOf({ notes, others }: Candidates, { settings, section }: Checkout): string {
  const files = [...notes.slice(0, NOTES_WATCHED), ...others].map(({ path, source }) => {
    const stats = statSync(path, { throwIfNoEntry: false })
    return [source, stats?.size, stats?.mtimeMs, stats?.ctimeMs]
  })
  return files.length ? JSON.stringify([files, settings, section]) : ''
}
