const TIMEOUT_MS = 5000

/** What a git command printed; undefined if it failed, or if there is no git. */
export function git(folder: string, ...args: string[]): Promise<string | undefined> {
  const { execFile } = process.getBuiltinModule('node:child_process')
  const options = { cwd: folder, timeout: TIMEOUT_MS, windowsHide: true }
  return new Promise((resolve) => {
    execFile('git', ['--literal-pathspecs', '--no-optional-locks', ...args], options, (error, stdout) =>
      resolve(error ? undefined : stdout.trim()),
    )
  })
}
