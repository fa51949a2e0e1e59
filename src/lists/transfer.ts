import { OndeckError } from '../errors.ts'
import { allProjects, raiseVersion } from './records.ts'
import type { Parts } from './store.ts'

export type Row = Record<string, string | number | null>

export interface StoreRecord {
  table: string
  row: Row
}

/**
 * What users stored, in the order of export, and what happens when an imported row meets one that is there.
 * The delta is left out: one sweep rebuilds it.
 */
const TABLES: Record<string, { columns: string[]; conflict: string }> = {
  handoffs: {
    columns: ['id', 'project', 'source', 'at', 'content', 'refs', 'notices', 'sources'],
    conflict: 'NOTHING',
  },
  items: { columns: ['handoff', 'part', 'items'], conflict: 'NOTHING' },
  carried: {
    columns: ['project', 'key', 'since', 'renewed'],
    conflict:
      'UPDATE SET since = min(since, excluded.since), renewed = coalesce(max(renewed, excluded.renewed), renewed, excluded.renewed)',
  },
  revisions: { columns: ['id', 'handoff', 'position', 'request', 'revision'], conflict: 'NOTHING' },
  tokens: {
    columns: ['id', 'name', 'scope', 'hash', 'created_at'],
    conflict: "UPDATE SET hash = '' WHERE excluded.hash = ''",
  },
  projects: {
    columns: ['project', 'settings', 'handoff', 'triaged_at', 'active_at', 'version'],
    conflict: `UPDATE SET handoff = excluded.handoff, settings = excluded.settings,
      triaged_at = coalesce(max(triaged_at, excluded.triaged_at), triaged_at, excluded.triaged_at)
      WHERE coalesce((SELECT at FROM handoffs WHERE id = projects.handoff), '') < (SELECT at FROM handoffs WHERE id = excluded.handoff)`,
  },
}

const PAGE_CHARACTERS = 1_000_000

export interface Transfer {
  /** One page of rows. `next` is the cursor of the following one. */
  export(cursor?: string): { records: StoreRecord[]; next: string | null }
  /** Adds rows in the order of export. It can be repeated, and removes nothing. */
  import(records: StoreRecord[]): Promise<void>
}

export function createTransfer({ sql, snapshots }: Parts): Transfer {
  const names = Object.keys(TABLES)
  function tableOf(name: string): (typeof TABLES)[string] {
    if (Object.hasOwn(TABLES, name)) return TABLES[name] as (typeof TABLES)[string]
    throw new OndeckError('invalid', `The store has no table "${name}". Is this from a newer ondeck?`)
  }

  return {
    export(cursor = `${names[0]}:0`) {
      const [table = '', from] = cursor.split(':')
      const query = `SELECT rowid AS place, ${tableOf(table).columns.join(', ')} FROM ${table} WHERE rowid > ? ORDER BY rowid LIMIT 1`
      const records: StoreRecord[] = []
      let after = Number(from)
      for (let size = 0; size < PAGE_CHARACTERS; ) {
        const found = sql.get<Row>(query, after)
        if (!found) {
          const following = names[names.indexOf(table) + 1]
          return { records, next: following ? `${following}:0` : null }
        }
        const { place, ...row } = found
        records.push({ table, row })
        size += JSON.stringify(row).length
        after = Number(place)
      }
      return { records, next: `${table}:${after}` }
    },

    async import(records) {
      sql.transaction(() => {
        for (const { table, row } of records) {
          const { columns, conflict } = tableOf(table)
          const missing = columns.find((column) => row[column] === undefined)
          if (missing)
            throw new OndeckError(
              'invalid',
              `A row of "${table}" has no "${missing}". Nothing in this batch was imported.`,
            )
          const values = columns.map((column) => row[column] ?? null)
          sql.run(
            `INSERT INTO ${table} (${columns}) VALUES (${columns.map(() => '?')}) ON CONFLICT DO ${conflict}`,
            ...values,
          )
        }
      })
      if (!records.some(({ table }) => table === 'projects' || table === 'tokens')) return
      for (const { project } of allProjects(sql)) {
        raiseVersion(sql, project)
        await snapshots.publish(project)
      }
      await snapshots.publishManifest()
    },
  }
}
