/** Exporting and importing the store. History has operations of its own for that. */
import * as z from 'zod/mini'
import { storeOperation, text } from './shapes.ts'

const records = () =>
  z.array(z.object({ table: z.string(), row: z.record(z.string(), z.union([z.string(), z.number(), z.null()])) }))

export const exportStore = storeOperation({
  name: 'export',
  description: 'One page of the hand-offs, revisions and tokens. Pass `next` as the cursor until it is null.',
  scope: 'admin',
  route: { method: 'GET', path: '/api/export' },
  input: () => z.object({ cursor: z.optional(text(1000)) }),
  output: () => z.object({ records: records(), next: z.nullable(z.string()) }),
  handler: ({ cursor }, { backups }) => backups.export(cursor),
})

export const importStore = storeOperation({
  name: 'import',
  description: 'Add exported records, in their order. It can be repeated, and removes nothing.',
  scope: 'admin',
  route: { method: 'POST', path: '/api/import' },
  input: () => z.object({ records: records() }),
  output: () => z.object({}),
  async handler(input, { backups }) {
    await backups.import(input.records)
    return {}
  },
})

export const finishImport = storeOperation({
  name: 'import_finish',
  description: 'Check that what was imported is whole, mend what is not, and publish the lists.',
  scope: 'admin',
  route: { method: 'POST', path: '/api/import/finish' },
  input: () => z.object({}),
  output: () => z.object({ repairs: z.array(z.string()) }),
  handler: async (_input, { backups }) => ({ repairs: await backups.finishImport() }),
})

export const transferOperations = [exportStore, importStore, finishImport]
