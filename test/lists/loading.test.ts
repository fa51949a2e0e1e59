import { expect, test, vi } from 'vitest'
import { loadReader } from '../../src/lists/wrap-up.ts'
import { list } from '../support/app.ts'
import { createScene } from './scene.ts'

vi.mock('../../src/lists/wrap-up.ts', { spy: true })

test('loads the reader for an edit only if the edit has text', async () => {
  const { wrapUp, edit } = createScene()
  await wrapUp(list('Deploy', 'Rest'))
  vi.mocked(loadReader).mockClear()

  for (const op of ['done', 'undo', 'top']) await edit(op, 2)
  await edit('snooze', 2, { until: '3d' })
  expect(loadReader).not.toHaveBeenCalled()

  await edit('note', 1, { text: 'Not on Friday' })
  expect(loadReader).toHaveBeenCalledOnce()
})
