import { CHROMIUM } from './browser.ts'
import { useOwnTemporaryFolder } from './cli.ts'

export default function setup() {
  if (!CHROMIUM && process.env.CI) throw new Error('There is no chromium on PATH, and CI must run the browser tests.')
  const removeTemporaryFolder = useOwnTemporaryFolder()
  return async () => {
    await removeTemporaryFolder()
    if (!CHROMIUM) console.warn('\nThe browser tests were SKIPPED: there is no chromium on PATH.\n')
  }
}
