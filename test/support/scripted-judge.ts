// A judge for tests. It saves its prompt in the folder that it is given, waits there for a file named `answer`,
// and prints that, with FIRST and LAST replaced by the ids of the list's first and last items.
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'

const folder = process.argv[2] as string
const prompt = await text(process.stdin)
writeFileSync(join(folder, 'prompt'), prompt)
appendFileSync(join(folder, 'passes'), '.')
for (let waited = 0; !existsSync(join(folder, 'answer')); waited++) {
  if (waited > 2000 || !existsSync(folder)) process.exit(1)
  await sleep(25)
}
const ids = [...prompt.matchAll(/^ {2}\{(\w+)\}/gm)].map(([, id]) => id as string)
console.log(
  readFileSync(join(folder, 'answer'), 'utf8')
    .replaceAll('FIRST', ids[0] ?? '')
    .replaceAll('LAST', ids.at(-1) ?? ''),
)
