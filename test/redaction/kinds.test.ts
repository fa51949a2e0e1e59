import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { contextOf, redact } from '../../src/redaction/redact.ts'
import { createSurveyor } from '../../src/redaction/survey.ts'
import { redactUnfinished } from '../../src/redaction/unfinished.ts'
import { hex, PASSWORD, random, WORDS } from './values.ts'

const HEX = hex(32)
const keyBody = ['a', 'b', 'c'].map((seed) => random(64, seed)).join('\n')

/** For each kind, a secret and the texts that hold it in place of `§`. */
const KINDS: [kind: string, secret: string, texts: string[]][] = [
  ['aligned far from its name', WORDS, ['  + master_password             = "§"', '    DB_PASSWORD:             §']],
  [
    'in a table',
    PASSWORD,
    [
      '| SMTP_PASSWORD | § |',
      '| user | password |\n|---|---|\n| dana | § |',
      'NAME    PASSWORD        ROLE\ndana    §   admin',
      'user,password,role\ndana,§,admin',
      'user;password;role\ndana;§;admin',
      'email;password\ndana@example.com;§',
    ],
  ],
  [
    'apart from its name',
    PASSWORD,
    [
      '- name: DB_PASSWORD\n  value: §',
      '{"value": "§", "name": "DB_PASS"}',
      '{\n "Name": "/prod/db/password",\n "Type": "SecureString",\n "Value": "§"\n}',
      '{"db_password": {\n "sensitive": true,\n "value": "§"\n}}',
      '<name>db.password</name>\n<value>§</value>',
      'DB_PASSWORD\n§',
      '{"name": "/shop/address", "type": "SecureString", "value": "§"}',
      '{"address": {"sensitive": true, "value": "§"}}',
      'secret = Buffer.from("§")',
    ],
  ],
  [
    'in a Kubernetes Secret',
    btoa(WORDS),
    [
      'apiVersion: v1\ndata:\n  address: §\nkind: Secret\nmetadata:\n  name: shop',
      'kind: Secret\nstringData:\n  settings: |\n    §\n---\nkind: ConfigMap\ndata:\n  colour: green',
      '{"apiVersion": "v1", "data": {"address": "§"}, "kind": "Secret"}',
    ],
  ],
  [
    'in code',
    WORDS,
    [
      'const apiKey: string = "§"',
      "const signer = process.env.JWT_SECRET || '§'",
      "define('DB_PASSWORD', '§');",
      "CREATE USER app WITH PASSWORD '§';",
      "CREATE USER 'app'@'%' IDENTIFIED BY '§';",
      'ENV DB_PASSWORD §',
      'client.setPassword("§")',
    ],
  ],
  [
    'set by a command',
    WORDS,
    [
      'gh secret set DEPLOY --body "§"',
      'echo § | docker login -u dana --password-stdin',
      'gh auth login --with-token <<< "§"',
      'kubectl create secret generic db --from-literal=address=§',
      'aws ssm put-parameter --name /shop/db --value §',
      'sqlcmd -U sa -P §',
    ],
  ],
  ['under a short name', WORDS, ['PASS=§', 'Server=db;Pwd=§;Database=shop', '"auth": "§"']],
  [
    'named in another language',
    PASSWORD,
    ['Passwort: §', 'contraseña = "§"', 'mot de passe : §', '密码：§', 'Пароль: §'],
  ],
  [
    'in prose',
    PASSWORD,
    [
      'the password is §',
      'use § as the password',
      'The password for staging is `§`.',
      'I changed the password to § today',
      '🙂 é password: §',
    ],
  ],
  [
    'in an address',
    HEX,
    [
      'https://§@example.com/acme/web.git',
      'app:§@tcp(db:3306)/shop',
      'db:5432:shop:app:§',
      'https://a.test/?key=§&q=1',
    ],
  ],
  [
    'that a person chose, on a line about signing in',
    PASSWORD,
    [
      'net user dana § /add',
      'lftp -u deploy,§ ftp.example.com',
      "INSERT INTO users (email, password) VALUES ('a@example.com', '§');",
      "create_superuser('admin', '§')",
      'find_element(By.ID, "password").send_keys("§")',
      '- Test account: qa@example.com / §',
      'Log in with dana / § there',
      'user deploy, pass §',
      'ssh.connect(host, 22, "ubuntu", "§")',
      'import_cert cert.p12 -P §',
    ],
  ],
  [
    'that a command prints',
    HEX,
    [
      '$ cat config/master.key\n§',
      '$ echo $DB_PASSWORD\n§',
      '* Bash\ngh auth token\nShow the token\n\n§',
      '$ openssl rand -hex 16\n§',
      'Use this password to go on:\n\n§',
    ],
  ],
  [
    'that is a plain word, in a place that says so',
    WORDS,
    [
      '<property name="db.password">§</property>',
      'get(url, auth=("dana", "§"))',
      'getConnection(url, "sa", "§")',
      'requirepass §',
    ],
  ],
  ['of words with spaces', 'correct maple harbor otter', ['PASSPHRASE="§"', 'The passphrase is "§".']],
  [
    'that is a long word at the end of a clause',
    'marbleotter',
    ['The password is §, so change it.', 'The password for staging was §. Try that'],
  ],
  ['of joined words', 'purple-maple-only', ['the password is §', "process.env.SECRET || '§'"]],
  ['in JSON inside JSON', WORDS, [String.raw`"{\"password\": \"§\"}"`, String.raw`{\\\"secret\\\":\\\"§\\\"}`]],
  ['that is random and has no name', random(32), ['use § for it', 'new Client("§")', 'acme_live_§']],
  ['that is a key without its header', keyBody, ['§']],
  ['that is a key in base64', btoa(`-----BEGIN ${'PRIVATE'} KEY-----\n${keyBody}`), ['file: §']],
]

describe.each(KINDS)('a secret %s', (_kind, secret, texts) => {
  it.each(texts)('goes from %j, and nothing else does', (text) => {
    expect(redact(`${text.replace('§', secret)}\n`)).toBe(`${text.replace('§', '[REDACTED]')}\n`)
  })

  it.each(texts)('goes from %j wherever an append ends', (text) => {
    const log = `${text.replace('§', secret)}\n`
    for (let cut = 0; cut < log.length; cut++) {
      const stored = redact(contextOf(redact(log.slice(0, cut))) + log.slice(cut))
      for (const part of secret.match(/.{6}/g) ?? []) expect(stored).not.toContain(part)
    }
  })
})

describe('a variable without quotes', () => {
  it('loses every word of a passphrase, wherever an append ends', () => {
    const log = 'DB_PASSWORD=velvet maple harbor otter\n'
    for (let cut = 0; cut < log.length; cut++) {
      expect(redact(redact(log.slice(0, cut)) + log.slice(cut))).toBe('DB_PASSWORD=[REDACTED] [REDACTED]\n')
    }
  })

  it.each(['yarn start', 'psql shop', 'npm run seed', './seed --all'])('keeps the command %j behind it', (command) => {
    expect(redact(`DB_PASSWORD=${PASSWORD} ${command}\n`)).toBe(`DB_PASSWORD=[REDACTED] ${command}\n`)
  })
})

it.each([
  'The password is compromised, so change it.',
  `commit ${hex(40)} and image sha256:${hex(64)}`,
  'session 5f0c1e9a-7b3d-4c2e-9a41-0d8e6b7f2c13',
  `"integrity": "sha512-${random(64)}=="`,
  `example.com/mod v1.0.0 h1:${random(43)}=`,
  `toolu_01${random(22)} call_${random(24)} ses_${random(26)} msg_01${random(22)}`,
  `https://docs.example.com/document/d/${random(44)}/edit`,
  `ssh-ed25519 ${random(68)} dana@laptop`,
  `-----BEGIN CERTIFICATE-----\n${keyBody}\n-----END CERTIFICATE-----`,
  'AbstractSingletonProxyFactoryBean XMLHttpRequestEventTarget2 ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij',
  'connect(user=user, password=password, token=self.token)',
  'password: userPassword,',
  'password;\nbuffer12;',
  '- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:\n      name: shop\n- name: MODE\n  value: fast',
  'PASSWORD_FILE=/run/secrets/db PASSWORD_MIN_LENGTH=12',
  '--- PASS: TestLogin42 (0.01s)',
  '- Reset password acme/web#1234, then review secret ENG-1234',
  '- The fix for the password is a1b2c3d',
  '- Password: `bcrypt` with cost 12',
  '- Secret: pending',
  '- After the password change, go to the **Tax Profile** page!',
  '- Hash the password with argon2id or pbkdf2-sha256 in k8s-admin',
  '"jsonwebtoken": "^9.0.2",',
  "SCHEME_KEYS = ('purelib', 'platlib')",
  'docker run -u 1000 --name postgres16 web@latest',
  '- Auth: OAuth2 with PKCE',
  '- The secret is `STRIPE_WEBHOOK_SECRET`; the password is stored in 1Password',
  '- Rotate the API key for s3-uploader, and add --secret support',
  '| `JWT_SECRET` | Signs sessions |',
])('leaves %j alone', (text) => expect(redact(`${text}\n`)).toBe(`${text}\n`))

it('finds at least 98 of 100 random strings of 32 letters and digits', () => {
  const strings = Array.from({ length: 1000 }, (_, seed) => random(32, String(seed)))
  expect(strings.filter((string) => redact(string) === string).length).toBeLessThan(20)
})

it('changes nothing in its own result', async () => {
  const lines = KINDS.flatMap(([, secret, texts]) => texts.map((text) => text.replace('§', secret)))
  const parts = fc.constantFrom(...lines, ...lines.flatMap((line) => line.split(/\b/)), '\n', ' ', '\x1b[1m')
  const property = fc.property(fc.array(parts, { maxLength: 30, size: 'max' }), (chosen) => {
    const once = redact(chosen.join(''))
    expect(redact(once)).toBe(once)
  })
  await fc.assert(property, { seed: 1, numRuns: 2000 })
})

it('keeps the id of a call in an unfinished record, since its result is found by it', () => {
  const record = `{"tool_use_id":"${random(24)}","content":"and`
  expect(redactUnfinished(record)).toBe(record)
})

it('finds the lead of every rule, however many there are and wherever it stands', () => {
  const leads = [...Array.from({ length: 100 }, (_, number) => `rule${number};`), 'pw', 'key', 'four', '密码']
  const surveyOf = createSurveyor(leads.map((lead) => ({ leads: [lead], find: () => 0 })))
  for (const before of ['', ' ', 'é ', '🙂 ']) {
    for (const lead of leads) expect(surveyOf(before + lead).places).toMatchObject([{ lead, at: before.length }])
  }
})

// At this size, a time that grew with the square of the length would run into the test's timeout.
it.each([
  'key=',
  'password: "',
  'kind: Secret\n',
  'password,a\n',
  'password,a\nx1y2z3,b\n',
  '[REDACTED] ',
  'mysql ',
  '://a:',
  'aB3',
])(
  'gets through %j many times over',
  (unit) => {
    const hostile = unit.repeat(200_000 / unit.length)
    expect(redact(`${hostile}\n\nPASSWORD=${PASSWORD}`)).toMatch(/PASSWORD=\[REDACTED\]$/)
  },
  30_000,
)
