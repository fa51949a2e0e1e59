import type { Operation } from '../api/operation.ts'
import { exportHistory, importHistory } from '../api/operations/history.ts'
import { exportStore, importStore } from '../api/operations/upkeep.ts'

/**
 * An export is JSON lines: this header, then `{"store": record}` and `{"history": record}` lines,
 * then `{"end": count}`, which shows that none is missing.
 */
export const HEADER = { ondeck: 'export', format: 1 }

export const PARTS: Record<'store' | 'history', { read: Operation; write: Operation }> = {
  store: { read: exportStore, write: importStore },
  history: { read: exportHistory, write: importHistory },
}
