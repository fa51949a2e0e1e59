import * as searches from './history-hits.ts'
import * as reads from './history-reads.ts'
import * as writes from './history-writes.ts'

export * from './history-hits.ts'
export * from './history-reads.ts'
export * from './history-writes.ts'

export const historyOperations = [searches, reads, writes].flatMap((operations) => Object.values(operations))
