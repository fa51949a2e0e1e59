/**
 * Runs `work` now and then every `ms`, and rests while the page is hidden.
 * It gives a function that runs `work` again as soon as it can.
 */
export function whileVisible(ms: number | (() => number), work: () => Promise<void>): () => void {
  let timer: number | undefined
  let busy = false
  let again = false
  async function turn(): Promise<void> {
    clearTimeout(timer)
    // A call that comes while `work` runs is answered as soon as that ends.
    again = busy
    if (document.hidden || busy) return
    busy = true
    try {
      await work()
    } finally {
      busy = false
      const pause = typeof ms === 'number' ? ms : ms()
      timer = window.setTimeout(turn, again ? 0 : pause)
    }
  }
  document.addEventListener('visibilitychange', turn)
  addEventListener('online', turn)
  void turn()
  return turn
}
