import type { Operation } from './operation.ts'
import { historyOperations } from './operations/history.ts'
import { storeOperations } from './operations/store-operations.ts'

/** Everything that ondeck can do. REST, OpenAPI, MCP and the CLI are all made from this list. */
export const registry: Operation[] = [...storeOperations, ...historyOperations]
