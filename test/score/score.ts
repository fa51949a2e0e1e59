/**
 * Scores the reader on a folder of hand-offs with a labels.json; docs/handoffs.md describes the labels.
 *
 *   npm run score -- FOLDER [--misses] [--reader PATH/TO/read.ts]
 *   npm run score -- ITEMS.json [--misses]      strikes alone; see docs/references.md
 */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseArgs } from 'node:util'
import { missesOf, totalsOf } from './misses.ts'
import { scoreStrikes } from './strikes.ts'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: 'boolean' }, reader: { type: 'string' } },
})
const [path] = positionals
if (!path) {
  console.error('Name a folder that has a labels.json: npm run score -- FOLDER [--misses] [--reader FILE]')
  process.exit(2)
}

async function scoreFolder(folder: string): Promise<string> {
  const { readHandoff } = await import(values.reader ? pathToFileURL(values.reader).href : '../../src/handoff/read.ts')
  const labelled = JSON.parse(readFileSync(join(folder, 'labels.json'), 'utf8'))
  const results = labelled.map((labels) => {
    const source = { source: labels.path ?? labels.file, markdown: readFileSync(join(folder, labels.file), 'utf8') }
    const misses = missesOf(labels, readHandoff([source], { repository: labels.repo ?? null }).items)
    for (const [kind, missed] of values.misses ? Object.entries(misses) : []) {
      for (const label of missed) console.log(`${labels.file}  ${kind}: ${label}`)
    }
    return { labels, misses }
  })
  return totalsOf(results)
}

if (!path.endsWith('.json')) console.log(await scoreFolder(path))
// Strikes are always those of this checkout's code, so they would mislead beside another reader's figures.
if (!values.reader) for (const line of scoreStrikes(path, values.misses)) console.log(line)
