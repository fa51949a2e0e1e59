import { OndeckError } from '../../errors.ts'
import { count } from '../../text/phrases.ts'
import { readBullet } from '../markdown/blocks.ts'
import { descendants, isSection, LABEL, type Section } from '../markdown/outline.ts'
import type { Source } from '../types.ts'
import { type Entry, entriesOf, hasBox } from './entries.ts'
import { saysOnlyFinished, wordsOf } from './headings.ts'
import { leftOut, quoted } from './left-out.ts'
import { listsOf, titleOf } from './lists.ts'

export interface Selection {
  /** In merge order: a later batch adds only what the earlier ones lack. */
  batches: Entry[][]
  notices: string[]
  /** The list was found by its heading, and is not a guess. */
  recognised: boolean
}

const SIDE_LIST = /block|question|waiting|decision|progress/i

/** The way down to each outermost section that `wanted` picks. */
function pathsTo(path: Section[], wanted: (section: Section) => boolean): Section[][] {
  return (path.at(-1) as Section).children
    .filter(isSection)
    .flatMap((section) => (wanted(section) ? [[...path, section]] : pathsTo([...path, section], wanted)))
}

/** Every bullet of a file with the sections above it, except under those that `skip` picks. */
function bulletsOf(path: Section[], skip: (section: Section) => boolean): Entry[] {
  return (path.at(-1) as Section).children.flatMap((node): Entry[] => {
    if (isSection(node)) return skip(node) ? [] : bulletsOf([...path, node], skip)
    return node.type === 'item'
      ? [{ ...readBullet(node.raw), prose: false, path, node }].filter(({ text }) => text)
      : []
  })
}

function sessionNotes(root: Section, { source, markdown }: Source): Entry[][] | undefined {
  const under = (name: RegExp): Section[][] =>
    pathsTo([root], (section) => section.level < LABEL && name.test(wordsOf(section.name)))
  const overview = under(/^overview(?: \d+)*$/).flatMap((path) => entriesOf(path, { allGroups: true }))
  const todo = under(/^to ?dos?$/).flatMap((path) => entriesOf(path))
  const byPath = /(?:^|[\\/])session-notes[\\/][^\\/]+$/.test(source)
  const boxes = overview.filter(({ node }) => hasBox(node))
  const byContent =
    (overview.length > 0 && /<!--\s*session-\w/.test(markdown)) ||
    boxes.some(
      ({ number, path }) => number !== null || todo.length > 0 || !/^overview/.test(wordsOf(path.at(-1)?.name ?? '')),
    )
  if (byPath ? overview.length + todo.length === 0 : !byContent) return undefined

  const stragglers = todo.filter(({ prose, checked, text }) => !prose && (!checked || /^ *[-*+] \[ \]/m.test(text)))
  if (byPath) return [overview, stragglers]
  // Under another name, it may be an ordinary hand-off after all, whose other lists must not be lost.
  const seen = new Set([...overview, ...todo].map(({ node }) => node))
  const others = listsOf(root).current.flatMap(({ entries }) => entries.filter(({ node }) => !seen.has(node)))
  return [overview, stragglers, others]
}

/** Finds a source's list by its headings, or failing that takes every list that is not finished work. */
export function select(root: Section, source: Source): Selection {
  const name = source.source
  const notes = sessionNotes(root, source)
  if (notes) {
    const recognised = notes.flat().some(({ prose }) => !prose)
    return { batches: notes, notices: leftOut(root, name, notes.flat()), recognised }
  }

  const title = titleOf(root)
  const { current, earlier, outdated, superseded } = listsOf(root)
  if (current.length > 0) {
    // The main list may stand under a heading that was not recognised.
    const loose = title?.kind === 'next' || /todo/i.test(name) || current.every((list) => SIDE_LIST.test(list.name))
    const known = [...current, ...earlier].flatMap(({ entries }) => entries)
    const notices = leftOut(root, name, known, { except: superseded, loose })
    if (outdated) notices.push(`The newest session in ${name} has no list, so an earlier one's is shown.`)
    if (earlier.length > 0) notices.push(`Not shown: ${count(earlier.length, 'list')} of earlier sessions in ${name}.`)
    return { batches: [current.flatMap(({ entries }) => entries)], notices, recognised: true }
  }

  const isTitle = (section: Section): boolean => section === title && !saysOnlyFinished(section.name)
  const entries = bulletsOf([root], (section) => ['finished', 'past'].includes(section.kind) && !isTitle(section))
  // That file is the list, and needs no heading.
  if (entries.length > 0 && /next-session-todo\.md$/i.test(name)) {
    return { batches: [entries], notices: leftOut(root, name, entries), recognised: true }
  }
  const notice =
    entries.length > 0
      ? `No next-work heading with a list was recognised in ${name}, so every list that is not finished work is shown; choose one with --section.`
      : `No list of next work was found in ${name}; write one under "## Next steps", or name a heading with --section.`
  return { batches: [entries], notices: [notice, ...leftOut(root, name, entries)], recognised: false }
}

/** For each source, what stands under the heading that the user named: in full, or else in part. */
export function selectSection(roots: Section[], heading: string): Entry[][] {
  const wanted = wordsOf(heading)
  const tests = [
    ({ name }: Section): boolean => (wanted ? wordsOf(name) === wanted : name === heading.trim()),
    ({ name }: Section): boolean => wanted !== '' && wordsOf(name).includes(wanted),
  ]
  for (const test of tests) {
    const found = roots.map((root) => pathsTo([root], test))
    if (found.some((paths) => paths.length > 0)) return found.map((paths) => paths.flatMap((path) => entriesOf(path)))
  }
  const names = roots.flatMap(descendants).flatMap((node) => (isSection(node) ? [node.name] : []))
  const choice = names.length > 0 ? `Its headings are ${quoted(names, 50)}.` : 'It has no headings.'
  throw new OndeckError('invalid', `The hand-off has no heading ${quoted([heading], 1)}. ${choice}`)
}
