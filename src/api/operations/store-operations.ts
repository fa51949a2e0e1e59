import type { Store } from '../../lists/store.ts'
import type { Operation } from '../operation.ts'
import { accessOperations } from './access.ts'
import { editOperations } from './edit.ts'
import { judgmentOperations } from './judgment.ts'
import { listOperations } from './list.ts'
import { projectOperations } from './projects.ts'
import { transferOperations } from './transfer.ts'
import { upkeepOperations } from './upkeep.ts'

export const storeOperations: Operation<Store>[] = [
  ...listOperations,
  ...projectOperations,
  ...editOperations,
  ...judgmentOperations,
  ...accessOperations,
  ...upkeepOperations,
  ...transferOperations,
]
