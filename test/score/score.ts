/**
 * Scores the reader on a folder of hand-offs with a labels.json; docs/handoffs.md describes the labels.
 *
 *   npm run score -- FOLDER [--misses] [--reader PATH/TO/read.ts]
 */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseArgs } from 'node:util'
import { missesOf, totalsOf } from './misses.ts'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: 'boolean' }, reader: { type: 'string' } },
})
const [folder] = positionals
if (!folder) {
  console.error('Name a folder that has a labels.json: npm run score -- FOLDER [--misses] [--reader FILE]')
  process.exit(2)
}

const { readHandoff } = await import(values.reader ? pathToFileURL(values.reader).href : '../../src/handoff/read.ts')
const labelled = JSON.parse(readFileSync(join(folder, 'labels.json'), 'utf8'))

const results = labelled.map((labels) => {
  const source = { source: labels.path ?? labels.file, markdown: readFileSync(join(folder, labels.file), 'utf8') }
  const misses = missesOf(labels, readHandoff([source], { repository: labels.repo ?? null }).items)
  if (values.misses) {
    for (const [kind, missed] of Object.entries(misses)) {
      for (const label of missed) console.log(`${labels.file}  ${kind}: ${label}`)
    }
  }
  return { labels, misses }
})
console.log(totalsOf(results))
