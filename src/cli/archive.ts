import type { Operation } from '../api/operation.ts'
import { exportHistory, importHistory } from '../api/operations/history.ts'
import { exportStore, importStore } from '../api/operations/transfer.ts'

/**
 * An export is JSON lines: this header, then `{"store": record}` and `{"history": record}` lines,
 * then `{"end": count}`, which shows that none is missing. Every earlier format can be imported too.
 */
export const HEADER = { ondeck: 'export', format: 2 }

export type ArchivePart = 'store' | 'history'

export const PARTS: Record<ArchivePart, { read: Operation; write: Operation }> = {
  store: { read: exportStore, write: importStore },
  history: { read: exportHistory, write: importHistory },
}
