import { tokenIn } from '../github/hosts.ts'

/** The environment's token for the GitHub that it names, else the token that `gh` holds for that host. */
export async function githubToken(): Promise<string | undefined> {
  const given = tokenIn(process.env)
  if (given) return given
  const { execFile } = await import('node:child_process')
  const { GITHUB_API_URL } = process.env
  // A stand-in on loopback is asked for by its own name, so that it is never handed a real login.
  const host = GITHUB_API_URL ? new URL(GITHUB_API_URL).host.replace(/^api\./, '') : 'github.com'
  return new Promise((resolve) => {
    execFile('gh', ['auth', 'token', '--hostname', host], { timeout: 5000, windowsHide: true }, (error, output) => {
      resolve((!error && output.trim()) || undefined)
    })
  })
}
