/**
 * Sizes V8's heaps for an upload. Left alone, V8 lets the garbage of a long one grow to ten times what is in use. With
 * too small a young generation, each batch outlives it, and has to be collected with the whole heap.
 */
import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8'

/** The sizes hold only for a thread that starts later, as the store's does. */
const FLAGS = ['--heap-growing-percent=30', '--min-semi-space-size=2', '--max-semi-space-size=2']
/** For the reading thread: two halves, each of which outlasts a batch. */
const YOUNG_BYTES = 16 * 2 ** 20
/** The young generation takes several batches to double again. */
const CHECK_MS = 20

const youngBytes = (): number =>
  getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space')?.space_size ?? 0

/** Call it before the store's thread starts. */
export function keepHeapsLean(): void {
  for (const flag of FLAGS) setFlagsFromString(flag)
  // A thread that runs cannot be given a size, but its growth can be stopped.
  const checking = setInterval(() => {
    if (youngBytes() < YOUNG_BYTES) return
    setFlagsFromString('--semi-space-growth-factor=1')
    clearInterval(checking)
  }, CHECK_MS).unref()
}
