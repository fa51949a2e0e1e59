const CLEAR_LINE = '\r\x1b[K'

/** The least time between two reports. Work that ends sooner shows none. */
const GAP_MS = { terminal: 100, pipe: 5000 }

/**
 * Runs long work that says how far it has come, on standard error. At a terminal each report replaces the one before,
 * and the last is wiped; in a log each is a line.
 *
 * @example
 * await withProgress(async (show) => show('Importing: 3 MiB of 9 MiB'))
 */
export async function withProgress<Result>(work: (show: (line: string) => void) => Promise<Result>): Promise<Result> {
  const { isTTY } = process.stderr
  let shownAt = Date.now()
  let shown = false

  function show(line: string): void {
    if (Date.now() - shownAt < GAP_MS[isTTY ? 'terminal' : 'pipe']) return
    shownAt = Date.now()
    shown = true
    process.stderr.write(isTTY ? CLEAR_LINE + line : `${line}\n`)
  }

  try {
    return await work(show)
  } finally {
    if (isTTY && shown) process.stderr.write(CLEAR_LINE)
  }
}
