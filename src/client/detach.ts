/** Starts another ondeck that outlives this one, and that nobody waits for. */
export function detach(args: string[]): void {
  const { spawn } = process.getBuiltinModule('node:child_process')
  spawn(process.execPath, [process.argv[1] as string, ...args], { detached: true, stdio: 'ignore', windowsHide: true })
    .on('error', () => {})
    .unref()
}
