// npm run bench -- [paint] [http] [cron] [growth] [routes] [quota] [history] [search] [ranking] [--ranking FOLDER] [--seed N] [--megabytes N] [--node PROGRAM]
import { cpus, totalmem } from 'node:os'
import { parseArgs } from 'node:util'
import { scratchFolder, useOwnTemporaryFolder } from '../support/cli.ts'
import { createTextSource } from './corpus.ts'
import { benchCron } from './cron.ts'
import { benchGrowth } from './growth.ts'
import { benchHistory } from './history.ts'
import { benchHttp } from './http.ts'
import { benchPaint } from './paint.ts'
import { benchQuota } from './quota.ts'
import { benchRanking } from './ranking.ts'
import { benchRoutes } from './routes.ts'
import type { Row } from './row.ts'
import { benchSearch } from './search.ts'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '1' },
    megabytes: { type: 'string', default: '1000' },
    node: { type: 'string', default: process.execPath },
    ranking: { type: 'string', multiple: true, default: [] },
  },
})
const seed = Number(values.seed)
const removeTemporaryFolder = useOwnTemporaryFolder()
const folder = scratchFolder()

const PARTS: Record<string, () => Promise<Row[]>> = {
  paint: () => benchPaint(createTextSource(seed), values.node),
  http: () => benchHttp(createTextSource(seed)),
  cron: () => benchCron(createTextSource(seed)),
  growth: () => benchGrowth(createTextSource(seed)),
  routes: () => benchRoutes(createTextSource(seed)),
  quota: () => benchQuota(createTextSource(seed)),
  history: () => benchHistory({ seed, megabytes: Number(values.megabytes), folder, node: values.node }),
  search: () => benchSearch({ seed, megabytes: Number(values.megabytes), folder, node: values.node }),
  ranking: () => benchRanking(values.ranking, folder),
}

console.log(
  `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}, seed ${seed}`,
)
for (const name of positionals.length ? positionals : Object.keys(PARTS)) {
  const rows = await PARTS[name]?.()
  if (!rows) throw new Error(`There is no part "${name}". There are: ${Object.keys(PARTS).join(', ')}.`)
  console.log(`\n## ${name}\n\n| What | ondeck | Baseline | Ratio | Target | Met |\n|---|---|---|---|---|---|`)
  for (const { what, measured, baseline, ratio, target, met } of rows) {
    const cells = [
      what,
      measured,
      baseline,
      ratio && `${Number(ratio.toPrecision(3))}×`,
      target,
      met === undefined ? '' : met ? 'yes' : '**no**',
    ]
    console.log(`| ${cells.map((cell) => cell ?? '').join(' | ')} |`)
  }
}
await removeTemporaryFolder()
