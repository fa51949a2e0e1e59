import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { redact } from '../../src/redaction/redact.ts'
import { localHistory } from '../history/local.ts'
import { claudeRecord, filler, GITHUB_TOKEN, jsonLines, SECRET_PART, SECRETS } from '../history/logs.ts'

const ANY_PART = new RegExp(SECRET_PART, 'i')

it.each(Object.entries(SECRETS))('redacts %s, wherever it is split', (_name, secret) => {
  const log = `before ${secret}\nafter`
  const whole = redact(log)
  expect(whole).not.toMatch(ANY_PART)
  expect(whole).toMatch(/^before .*\[REDACTED\].*\nafter$/s)
  for (let cut = 0; cut <= log.length; cut++) expect(redact(redact(log.slice(0, cut)) + log.slice(cut))).toBe(whole)
  expect([...log].reduce((stored, character) => redact(stored + character))).toBe(whole)
})

it.each([
  'const token = await getToken(user)',
  'password: string',
  'mkdir -p directory && ssh -p 2222 host',
  'mysql -u root -p shop && mkdir -pvvvv directory; find /var/lib/mysql -print',
  'docker login --password-stdin && docker run -p 8080:80 web',
  'sshpass -f file ssh -p 2222 host',
  'sshpass -p "$PASSWORD" ssh host',
  'Use the --password option, or --password <value>.',
  'A machine with login and password fields needs a password manager.',
  'aws configure set region eu-west-1',
  'curl -u dana https://example.com',
  'MAX_TOKENS=4096 TOKEN_LIMIT=100000 PWD=/home/dana',
  'API_KEY=$OPENAI_API_KEY SECRET=true token === other',
  'npm_config_user_agent task-management-and-scheduling ondeck_history_retention_days',
  'http://localhost:4873/@scope/name git@github.com:acme/web.git',
  'commit 72cd6c049caa8674907b3d518eccef010fb32574',
])('leaves %s alone', (text) => expect(redact(text)).toBe(text))

it('redacts a token that was typed with corrections, in one append or key by key', () => {
  const typed = [...`echo ${GITHUB_TOKEN}`].map((key) => `${key}\b\x1b[32m${key}\x1b[39m#\b \b`)
  expect(redact(`${typed.join('')}\r\n`)).toBe('echo ghp_[REDACTED]\n')
  expect(typed.reduce((stored, key) => redact(stored + key))).not.toMatch(/Z.*q.*7.*x/)
})

it("redacts a tool's input by its field's name, which is not kept", async () => {
  const { append, text } = localHistory()
  await append(
    'field',
    jsonLines(
      claudeRecord('assistant', [{ type: 'tool_use', name: 'Login', input: { user: 'dana', password: 'swordfish' } }]),
    ),
  )
  expect(await text('field')).toBe('* Login\ndana\n[REDACTED]\n\n')
})

it('holds no secret in the clear while its record is unfinished', async () => {
  const { append, sql, text } = localHistory()
  const record = jsonLines(claudeRecord('user', `first\n${Object.values(SECRETS).join('\n')}\nlast`))
  expect((await append('held', record.slice(0, -20))).held_bytes).toBeGreaterThan(0)
  expect(JSON.stringify(sql.all('SELECT * FROM bookmarks'))).not.toMatch(ANY_PART)
  await append('held', record.slice(-20))
  expect(await text('held')).toMatch(/first.*last/s)
})

const fragment = fc.oneof(
  fc.constantFrom(...Object.values(SECRETS)),
  fc.constantFrom(
    'needle',
    'brown fox',
    '评审会议',
    'café 🙂',
    '\x1b[1mbo\x1b[0mld',
    '10%\r99%',
    'tpyo\b\b\bypo',
    '{"a": 1}',
  ),
  fc.integer({ min: 1, max: 12_000 }).map(filler),
)
const LAYOUTS: Record<string, (fragments: string[]) => string> = {
  'a terminal log': (fragments) => fragments.join('\n'),
  'a transcript': (fragments) => jsonLines(...fragments.map((text) => claudeRecord('user', text))),
  'a recording': (fragments) =>
    jsonLines({ version: 2, width: 80 }, ...fragments.map((text) => [1, 'o', `${text}\r\n`])),
}

it.each(Object.entries(LAYOUTS))('gives the same log and hits for any split of %s', async (_name, layOut) => {
  const sizes = fc.array(fc.oneof(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 1, max: 9000 })), {
    maxLength: 40,
    size: 'max',
  })
  const property = fc.asyncProperty(
    fc.array(fragment, { minLength: 1, maxLength: 16, size: 'max' }),
    sizes,
    async (fragments, lengths) => {
      const bytes = Buffer.from(layOut(fragments))
      const [whole, split] = [localHistory(), localHistory()]
      await whole.append('log', bytes)
      let offset = 0
      for (const length of [...lengths, bytes.length]) {
        offset = (await split.append('log', bytes.subarray(offset, offset + length), { offset })).offset
      }
      expect(await split.text('log')).toBe(await whole.text('log'))
      expect(await split.text('log')).not.toMatch(ANY_PART)
      for (const query of ['needle', '"brown fox"', '会议 cafe', 'bold typo', 'redacted', 'warnings', 'nee']) {
        expect(await split.search(query)).toEqual(await whole.search(query))
      }
    },
  )
  await fc.assert(property, { seed: 2, numRuns: 40 })
})
