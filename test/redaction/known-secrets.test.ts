import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { localRedactor } from '../../src/client/known-secrets.ts'
import { hex, PASSWORD, WORDS } from './values.ts'

function checkout(files: Record<string, string> = {}): string {
  const root = mkdtempSync(join(tmpdir(), 'ondeck-known-'))
  onTestFinished(() => rmSync(root, { recursive: true }))
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), text)
  }
  return root
}

it('redacts the values of secret-named variables wherever they appear', () => {
  const redact = localRedactor({ DB_PASSWORD: WORDS, DEPLOY_KEY: hex(40), COMMIT: hex(40, 'other') }, [])
  expect(redact(`${WORDS}, ${hex(40)}, ${hex(40, 'other')}`)).toBe(`[REDACTED], [REDACTED], ${hex(40, 'other')}`)
})

it.each([
  ['.env', `\uFEFFSMTP_PASS=${WORDS}\r\nPORT=3000\r\n`],
  ['.env.local', `# Local\nexport API_TOKEN="${WORDS}" # mine\n`],
  ['apps/web/.env.production', `DATABASE_URL=postgres://app:${WORDS}@db/shop\n`],
  ['.dev.vars', `SESSION_SECRET='${WORDS}'`],
])('reads %s', (path, text) => {
  expect(localRedactor({}, [checkout({ [path]: text })])(`try ${WORDS} on 3000`)).toBe('try [REDACTED] on 3000')
})

it('finds a value in JSON, in an address, in base64 and through colour codes', () => {
  const secret = `${PASSWORD}"&x`
  const redact = localRedactor({ SECRET: secret }, [])
  expect(redact(`${JSON.stringify(secret)} ${encodeURIComponent(secret)} ${btoa(secret)}`)).toBe(
    '"[REDACTED]" [REDACTED] [REDACTED]',
  )
  expect(redact(`${secret.slice(0, 4)}\x1b[1m${secret.slice(4)}`)).toBe('[REDACTED]')
})

it.each(['<7>', '$ecret', '/abc/', '(x)', '%s', '--', 'your-', '🙂', 'abcde🦊', 'é密'])(
  'redacts a value that starts with %s',
  (start) => {
    const secret = `${start}k9Zq!v2Xw`
    expect(localRedactor({ DB_PASSWORD: secret }, [])(`see ${secret} there`)).toBe('see [REDACTED] there')
  },
)

it('finds a value wherever an append ends', () => {
  const redact = localRedactor({ DB_PASSWORD: WORDS }, [])
  const log = `try ${WORDS} now`
  for (let cut = 0; cut < log.length; cut++) {
    expect(redact(redact(log.slice(0, cut)) + log.slice(cut))).toBe('try [REDACTED] now')
  }
})

it('leaves values that are short, common, paths or names', () => {
  const environment = {
    PWD: '/home/dana/shop',
    SSH_AUTH_SOCK: '/tmp/agent.42',
    GOOGLE_APPLICATION_CREDENTIALS: './keys/shop2.json',
    A_PASSWORD: 'test',
    B_PASSWORD: 'postgres',
    C_PASSWORD: 'password',
    POSTGRES_USER: 'storefront',
    POSTGRES_PASSWORD: 'storefront',
    USE_AUTH: 'disabled',
  }
  const text = Object.values(environment).join('\n\n')
  expect(localRedactor(environment, [])(text)).toBe(text)
})

it('reads no template, no file that is huge or irregular, and none outside the checkout', () => {
  const line = `API_TOKEN=${WORDS}\n`
  const root = checkout({ '.env.example': line, '.env.huge': line.repeat(20_000), 'node_modules/a/.env': line })
  symlinkSync(join(checkout({ '.env': line }), '.env'), join(root, '.env'))
  execFileSync('mkfifo', [join(root, '.env.pipe')])
  expect(localRedactor({}, [root, join(root, 'gone')])(WORDS)).toBe(WORDS)
})
