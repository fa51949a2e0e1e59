/** Runs `work` now and then every `ms`, and rests while the page is hidden. */
export function whileVisible(ms: number, work: () => Promise<void>): void {
  let timer: number | undefined
  let busy = false
  async function turn(): Promise<void> {
    clearTimeout(timer)
    if (document.hidden || busy) return
    busy = true
    try {
      await work()
    } finally {
      busy = false
      timer = window.setTimeout(turn, ms)
    }
  }
  document.addEventListener('visibilitychange', turn)
  addEventListener('online', turn)
  void turn()
}
