/** Scores the striking rule: what becomes of labelled items once all their references close. See docs/references.md. */
import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { readHandoff } from '../../src/handoff/read.ts'
import type { ParsedItem } from '../../src/handoff/types.ts'
import { outcomeOf } from '../references/closing.ts'
import { bare } from './misses.ts'

const LABELS = ['finishes', 'survives'] as const
const OUTCOMES = ['struck', 'check', 'ready', 'no cue', 'not on the list'] as const

interface Result {
  label: (typeof LABELS)[number]
  outcome: (typeof OUTCOMES)[number]
  /** Enough to find the item again. */
  name: string
}

const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'))

const itemsOf = (markdown: string, repository: string | null): ParsedItem[] =>
  readHandoff([{ source: 'HANDOFF.md', markdown }], { repository: repository ?? 'acme/web' }).items

function resultOf(label: Result['label'], item: ParsedItem | undefined, name: string): Result {
  return { label, name, outcome: item ? (outcomeOf(item) ?? 'no cue') : 'not on the list' }
}

/** A folder's labels.json gives a phrase of each labelled item. */
function resultsOfFolder(folder: string): Result[] {
  return readJson(join(folder, 'labels.json')).flatMap((labels) => {
    const items = itemsOf(readFileSync(join(folder, labels.file), 'utf8'), labels.repo)
    return LABELS.flatMap((label) =>
      (labels[label] ?? []).map((phrase: string) => {
        const item = items.find(({ text }) => bare(text).includes(bare(phrase)))
        return resultOf(label, item, `${labels.file}  ${phrase}`)
      }),
    )
  })
}

/** Each item is read under its own heading, which is put inside a list of next steps. */
function resultsOfItems(file: string): Result[] {
  return readJson(file).map(({ markdown, heading, label, repo }) => {
    const title = heading?.replace(/^#+ /, '### ') ?? ''
    const items = itemsOf(`## Next steps\n\n${title}\n\n${markdown}`, repo)
    const item = items.find(({ refs }) => refs.length > 0) ?? items.at(-1)
    return resultOf(label, item, JSON.stringify(`${title}\n${markdown}`))
  })
}

const isMiss = ({ label, outcome }: Result): boolean => (label === 'finishes') !== (outcome === 'struck')

/**
 * One line for each label that is used.
 *
 * @param path A labelled folder, or a JSON file of `{ markdown, heading, label, repo }`.
 * @param withMisses First lists each item that is struck and should not be, or should be and is not.
 */
export function scoreStrikes(path: string, withMisses = false): string[] {
  const results = statSync(path).isDirectory() ? resultsOfFolder(path) : resultsOfItems(path)
  const misses = results.filter(isMiss).map(({ label, outcome, name }) => `${label}, ${outcome}: ${name}`)
  const totals = LABELS.flatMap((label) => {
    const labelled = results.filter((result) => result.label === label)
    const counts = OUTCOMES.flatMap((outcome) => {
      const count = labelled.filter((result) => result.outcome === outcome).length
      const share = ((100 * count) / labelled.length).toFixed(1)
      return count > 0 || outcome === 'struck' ? `${count} ${outcome} (${share}%)` : []
    })
    return labelled.length > 0 ? `${`Of ${labelled.length} \`${label}\``.padEnd(28)}${counts.join(', ')}` : []
  })
  return withMisses ? [...misses, ...totals] : totals
}
