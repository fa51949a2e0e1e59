import * as reads from './history-reads.ts'
import * as searches from './history-search.ts'
import * as writes from './history-writes.ts'

export * from './history-reads.ts'
export * from './history-search.ts'
export * from './history-writes.ts'

export const historyOperations = [searches, reads, writes].flatMap((operations) => Object.values(operations))
