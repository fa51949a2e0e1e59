// node killed-upgrade.ts HOME N: upgrades both databases under HOME, and dies of SIGKILL just after their Nth write.
// With an N that is never reached, it prints how many writes there were.
import { join } from 'node:path'
import * as zlib from 'node:zlib'
import { createHistory } from '../../src/history/history.ts'
import { fileKv } from '../../src/host/file-kv.ts'
import { openSqlite } from '../../src/host/sqlite.ts'
import { createStore } from '../../src/lists/store.ts'

const [home, fatal] = process.argv.slice(2)
let writes = 0

function open(name: string) {
  const sql = openSqlite(join(home, name))
  const counted =
    (write) =>
    (...statement) => {
      write(...statement)
      if (++writes === Number(fatal)) process.kill(process.pid, 'SIGKILL')
    }
  return { ...sql, run: counted(sql.run), script: counted(sql.script) }
}

const github = { fetch, apiUrl: process.env.GITHUB_API_URL, token: async () => undefined }
const options = { kv: fileKv(home), now: Date.now, defer() {}, github, sweepOnHandoff: false }
await createStore({ sql: open('store.db'), ...options }).lists.brief('acme/web', {})

const history = createHistory({ sql: open('history.db'), now: Date.now, retentionDays: 0, zlib })
while (history.upgrade(false).more);
console.log(writes)
