import type { Store } from '../../project/store.ts'
import type { Operation } from '../operation.ts'
import { accessOperations } from './access.ts'
import { judgmentOperations } from './judgment.ts'
import { listOperations } from './list.ts'
import { upkeepOperations } from './upkeep.ts'

export const storeOperations: Operation<Store>[] = [
  ...listOperations,
  ...judgmentOperations,
  ...accessOperations,
  ...upkeepOperations,
]
