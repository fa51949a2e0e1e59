import * as reads from './history-reads.ts'
import * as writes from './history-writes.ts'

export * from './history-reads.ts'
export * from './history-writes.ts'

export const historyOperations = [...Object.values(reads), ...Object.values(writes)]
