/** Small logs in each format, and secrets that are not real. */

export const jsonLines = (...records: unknown[]): string =>
  records.map((record) => `${JSON.stringify(record)}\n`).join('')

export const STARTED = '2026-03-04T05:06:07.000Z'

let records = 0

/** A Claude Code record. Each has a uuid of its own. */
export const claudeRecord = (type: 'user' | 'assistant', content: unknown, more: object = {}): object => ({
  parentUuid: null,
  type,
  uuid: `record-${++records}`,
  sessionId: 'session',
  timestamp: STARTED,
  message: { role: type, content },
  ...more,
})

/** Two requests to Claude Code: the first fails a test and mends it, and the second leaves a step open. */
export function conversation(output = 'TypeError: quota is undefined'): string {
  const where = { cwd: '/home/dana/web', gitBranch: 'fix-quota' }
  const call = (id: string, name: string, input: object) =>
    claudeRecord('assistant', [{ type: 'tool_use', id, name, input }])
  const todos = [
    { content: 'Fix the test', status: 'completed' },
    { content: 'Tag the release', status: 'pending' },
  ]
  return jsonLines(
    claudeRecord('user', 'Why does the test fail?', where),
    claudeRecord('assistant', [{ type: 'thinking', thinking: 'Run it first.' }]),
    call('one', 'Bash', { command: 'npm test' }),
    claudeRecord('user', [{ type: 'tool_result', tool_use_id: 'one', content: output, is_error: true }]),
    call('two', 'Edit', { file_path: 'src/quota.ts' }),
    claudeRecord('assistant', 'The quota had no default. It has one now.'),
    claudeRecord('user', 'Plan the release'),
    call('three', 'TodoWrite', { todos }),
    claudeRecord('assistant', 'Only the tag\nis left.'),
  )
}

export const codexRecord = (type: string, payload: object): object => ({ timestamp: STARTED, type, payload })

/** Lines that no test searches for. */
export function filler(bytes: number): string {
  const lines: string[] = []
  for (let length = 0; length < bytes; ) {
    const line = `step ${lines.length % 997}x compiled module without any warnings at all\n`
    lines.push(line)
    length += line.length
  }
  return lines.join('').slice(-bytes)
}

/** What every fake secret is made of, so that a test can look for any part of one. */
export const SECRET_PART = 'Zq7x'
const body = (length: number): string => SECRET_PART.repeat(length).slice(0, length)
const keyEdge = (edge: string): string => `-----${edge} RSA ${'PRIVATE'} KEY-----`

export const GITHUB_TOKEN = `${'ghp'}_${body(36)}`

/** Each secret as it stands in a log. */
export const SECRETS: Record<string, string> = {
  'a GitHub token': GITHUB_TOKEN,
  'a fine-grained GitHub token': `${'github'}_pat_${body(22)}_${body(59)}`,
  'an Anthropic key': `${'sk'}-ant-api03-${body(90)}`,
  'an OpenAI key': `${'sk'}-${body(48)}`,
  'an AWS setting': `aws configure set aws_secret_${'access'}_key ${body(40)}`,
  "MySQL's flag": `mysql -u root -p${body(8)} shop`,
  "MySQL's flag, quoted": `mysqldump -h db \\\n  -p'${body(4)} ${body(4)}' shop`,
  'a registry login': `docker login -u dana -p ${body(12)} example.com`,
  'a password flag without digits': `deploy --${'password'} ${body(2)}${'abcdef'}`,
  "curl's user, first": `curl -u dana:${body(8)} https://example.com`,
  "curl's user among other flags": `curl https://example.com \\\n  -sSu 'dana+ci@example.com:${body(8)}'`,
  "sshpass's flag": `sshpass -p ${body(8)} ssh -p 2222 host`,
  'a netrc line': `machine x login me ${'password'} ${body(8)}`,
  'a netrc entry': `machine example.com\n  login me\n  ${'password'} ${body(8)}`,
  'an npm token': `${'npm'}_${body(36)}`,
  'a Slack token': `${'xoxb'}-1234567890-${body(24)}`,
  'a Slack webhook': `https://hooks.slack.com/${'services'}/T01234567/B01234567/${body(24)}`,
  'a Google key': `${'AIza'}${body(35)}`,
  'an AWS key id': `${'AKIA'}${body(16).toUpperCase()}`,
  'an AWS secret key': `aws_secret_access_key = ${body(20)}/${body(19)}`,
  "ondeck's token": `${'ondeck'}_${body(43)}`,
  'a pairing link': `https://deck.example/pair?code=${body(20)}`,
  'a JWT': `${'eyJ'}${body(30)}.${'eyJ'}${body(40)}.${body(43)}`,
  'a password in a URL': `postgres://app:${body(8)}@${body(4)}@db.example/app`,
  'an exported variable': `export DATABASE_PASSWORD=${body(12)}`,
  'a variable with a suffix': `SECRET_KEY_BASE=${body(32)}`,
  'a quoted value with spaces': `password = "${body(4)} ${body(8)}"`,
  'a JSON member': `{"apiKey": "${body(16)}"}`,
  'a YAML member': `client_secret: ${body(16)}`,
  'a cookie': `Cookie: theme=dark; session=${body(24)}`,
  'a signed URL': `https://bucket.example/a?X-Amz-Signature=${body(64)}`,
  'a flag': `login --password ${body(12)}`,
  "curl's user": `curl -s -u admin:${body(12)} localhost`,
  'an Authorization header': `Authorization: Basic ${body(24)}==`,
  'a bearer token in a variable': `AUTH_TOKEN=Bearer ${body(24)}`,
  'a private key': [keyEdge('BEGIN'), body(64), body(64), `${body(8)}==`, keyEdge('END')].join('\n'),
  'a private key in a variable': `PRIVATE_KEY="${[keyEdge('BEGIN'), body(64), body(12), keyEdge('END')].join('\\n')}"`,
  'a private key with line numbers': [keyEdge('BEGIN'), body(64), body(64), keyEdge('END')]
    .map((line, index) => `    ${index + 1}→${line}`)
    .join('\n'),
  'a private key without its end': [keyEdge('BEGIN'), body(64), body(64)].join('\r\n'),
  'a token split by colour codes': `\x1b[1;31m${GITHUB_TOKEN.slice(0, 9)}\x1b[m\x1b[K${GITHUB_TOKEN.slice(9)}`,
  'a token in a window title': `\x1b]2;export T=${GITHUB_TOKEN}\x07`,
}
