/** `GITHUB_TOKEN` or `GH_TOKEN`, else the token that `gh` holds for the same host. */
export async function githubToken(): Promise<string | undefined> {
  const { GITHUB_TOKEN, GH_TOKEN, GITHUB_API_URL } = process.env
  const given = (GITHUB_TOKEN || GH_TOKEN)?.trim()
  if (given) return given
  const { execFile } = await import('node:child_process')
  const host = GITHUB_API_URL ? new URL(GITHUB_API_URL).host.replace(/^api\./, '') : 'github.com'
  return new Promise((resolve) => {
    execFile('gh', ['auth', 'token', '--hostname', host], { timeout: 5000, windowsHide: true }, (error, output) => {
      resolve((!error && output.trim()) || undefined)
    })
  })
}
