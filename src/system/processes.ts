/** Starts another ondeck that outlives this one, and that nobody waits for. */
export function detach(args: string[]): void {
  const { spawn } = process.getBuiltinModule('node:child_process')
  spawn(process.execPath, [process.argv[1] as string, ...args], { detached: true, stdio: 'ignore', windowsHide: true })
    .on('error', () => {})
    .unref()
}

export function isAlive(pid: number | undefined): boolean {
  try {
    // Signal 0 only asks whether the process is there.
    return pid !== undefined && process.kill(pid, 0)
  } catch {
    return false
  }
}

/** Stops this thread, for code that must wait and cannot await. */
export function pause(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms)
}
