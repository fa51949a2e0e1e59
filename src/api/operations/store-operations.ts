import type { Store } from '../../lists/store.ts'
import type { Operation } from '../operation.ts'
import { accessOperations } from './access.ts'
import { judgmentOperations } from './judgment.ts'
import { listOperations } from './list.ts'
import { transferOperations } from './transfer.ts'
import { upkeepOperations } from './upkeep.ts'

export const storeOperations: Operation<Store>[] = [
  ...listOperations,
  ...judgmentOperations,
  ...accessOperations,
  ...upkeepOperations,
  ...transferOperations,
]
