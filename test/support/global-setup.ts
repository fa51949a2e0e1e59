import { CHROMIUM } from './browser.ts'

export default function setup() {
  if (CHROMIUM) return undefined
  if (process.env.CI) throw new Error('There is no chromium on PATH, and CI must run the browser tests.')
  return () => console.warn('\nThe browser tests were SKIPPED: there is no chromium on PATH.\n')
}
