import type { Context } from '../context.ts'
import { upgradeForReading, upgradeProject } from '../intake/upgrade.ts'
import type { Snapshots } from '../snapshots.ts'
import { allProjects, raiseVersion } from '../tables/projects.ts'
import { type ExportPage, exportPage } from './export.ts'
import { finishImport, importRecords, type StoreRecord } from './import.ts'

/** Backups. The delta is left out: one sweep rebuilds it. */
export interface Backups {
  /** One page of rows. `next` is the cursor of the following one. All pages together are the store as at the last. */
  export(cursor?: string): Promise<ExportPage>
  /** Adds rows in the order of export. It can be repeated, and removes nothing. */
  import(records: StoreRecord[]): Promise<void>
  /** Checks that every project's lists arrived whole, and gives a sentence for each that did not. */
  finishImport(): Promise<string[]>
}

export function createBackups(context: Context, snapshots: Snapshots): Backups {
  const { sql } = context

  async function publishAll(): Promise<void> {
    for (const { project } of allProjects(sql)) {
      await upgradeProject(context, project)
      raiseVersion(sql, project)
      await snapshots.publish(project)
    }
    await snapshots.publishManifest()
  }

  return {
    async export(cursor) {
      // Upgrading cuts the long rows of format 1 to a size that every runtime imports.
      for (const { project } of cursor ? [] : allProjects(sql)) await upgradeForReading(context, snapshots, project)
      return exportPage(sql, cursor)
    },

    async import(records) {
      sql.transaction(() => importRecords(sql, records))
      if (records.some(({ table }) => table === 'projects' || table === 'tokens')) await publishAll()
    },

    async finishImport() {
      const faults = sql.transaction(() => finishImport(sql))
      await publishAll()
      return faults
    },
  }
}
