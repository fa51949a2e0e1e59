// A store with one of everything in it, and what a user sees of that: for the tests of upgrades and their fixtures.
import { digest } from '../../src/text/digest.ts'
import { list, statesOf } from './app.ts'
import { hoursAgo, type User } from './cli.ts'
import { startGitHub } from './github/index.ts'

/** Runs some version of the CLI with `--json`, and gives its answer. */
export type Ondeck = (args: string[], input?: string) => Promise<object>

const TRANSCRIPT = [
  { type: 'user', uuid: 'a', sessionId: 'talk', message: { role: 'user', content: 'Why does the zeppelin leak?' } },
  {
    type: 'assistant',
    uuid: 'b',
    sessionId: 'talk',
    message: { role: 'assistant', content: 'Its valve\u2028is open.' },
  },
].map((record) => `${JSON.stringify({ parentUuid: null, timestamp: hoursAgo(2), ...record })}\n`)

/** Today's CLI. It rejects where a command fails. */
export const currentOndeck =
  (user: User, env: Record<string, string> = {}): Ondeck =>
  async (args, input) => {
    const { code, stdout, stderr } = await user.run(['--json', ...args], { env, input })
    if (code !== 0) throw new Error(`\`ondeck ${args.join(' ')}\` failed: ${stderr}`)
    return JSON.parse(stdout)
  }

/** A GitHub on which the pull request that the list names has been merged. */
export async function startMergedGitHub() {
  const github = await startGitHub()
  github.pull('acme/web#41', { createdAt: hoursAgo(99) })
  github.merge('acme/web#41', hoursAgo(1))
  return github
}

/** Stores one of everything that format 1 could hold, and gives a token. */
export async function storeEverything(user: User, ondeck: Ondeck) {
  await ondeck(['wrapup', '-', '--at', hoursAgo(30)], list('Carried', 'Dropped later'))
  const markdown = `# Notes\n\n${list('Carried', 'Land #41', 'Strike me', '写指南', '[x] Ticked')}\n### Later\n- Move me\n`
  const { items } = await ondeck(['wrapup', '-', '--at', hoursAgo(5)], markdown)
  await ondeck(['wrapup', '-', '--project', 'notes'], list('Another project'))
  await ondeck(['refresh'])
  const idOf = (text: string) => items.find((item) => item.text === text).id
  const changes = [
    { op: 'note', item: idOf('Carried'), text: 'A note' },
    { op: 'strike', item: idOf('Strike me'), reason: 'Done by hand' },
    { op: 'move', item: idOf('Move me'), position: 1, reason: 'Urgent' },
    { op: 'add', text: 'Added work', reason: 'Found' },
  ]
  await ondeck(['revise', '-'], JSON.stringify({ summary: 'A judgment', changes }))
  await ondeck(['token', 'revoke', (await ondeck(['token', 'create', '--scope', 'write'])).id])
  const log = user.write('build.log', `\x1b[31ma zeppelin\x1b[0m\n${'lorem ipsum\n'.repeat(3000)}项目会议\n`)
  await ondeck(['session', 'upload', log, user.write('talk.jsonl', TRANSCRIPT.join(''))])
  return (await ondeck(['token', 'create', '--scope', 'read', '--name', 'reader'])).token
}

/** Adds what format 2 brought: edits, a parallel list and a limited token. */
export async function storeFormat2(user: User, ondeck: Ondeck) {
  const worktree = `${user.folder}/side`
  user.git(['commit', '--allow-empty', '-m', 'Start'])
  user.git(['worktree', 'add', '-b', 'side', worktree])
  await user.json(['wrapup', '-', '--at', hoursAgo(6)], { cwd: worktree, input: list('Work on the side') })
  await ondeck(['add', 'Added by hand'])
  await ondeck(['note', 'Added by hand', 'A note by hand'])
  await ondeck(['snooze', 'Added by hand', '300d'])
  await ondeck(['done', '写指南'])
  await ondeck(['token', 'create', '--scope', 'edit', '--project', 'notes', '--no-history', '--name', 'limited'])
}

const pick = (rows, ...fields) => rows.map((row) => Object.fromEntries(fields.map((name) => [name, row[name]])))

/** What a user sees, in the fields that format 1 had. */
export async function contents(ondeck: Ondeck) {
  await ondeck(['refresh'])
  const { items, revisions, dropped } = await ondeck([])
  const { sessions } = await ondeck(['session', 'history'])
  const logs = {}
  for (const { session_id } of sessions) {
    const { text } = await ondeck(['session', 'log', session_id, '--tail-bytes', '1000000'])
    logs[session_id] = { start: text.slice(0, 100), digest: digest(text) }
  }
  const { hits } = await ondeck(['session', 'search', 'zeppelin'])
  return {
    items: pick(items, 'id', 'text', 'state', 'carried_since'),
    groups: items.map(({ group, moved_from }) => moved_from ?? group),
    notes: items.map(({ notes }) => pick(notes, 'text')),
    revisions: pick(revisions, 'summary', 'author', 'at'),
    dropped: dropped.length,
    other: statesOf(await ondeck(['--project', 'notes'])),
    handoffs: pick((await ondeck(['handoffs'])).handoffs, 'id', 'source', 'at'),
    tokens: pick((await ondeck(['token', 'list'])).tokens, 'id', 'name', 'scope'),
    found: hits.map(({ session_id }) => session_id).sort(),
    logs,
  }
}

/** The same with the fields that format 2 added. Nothing in it changes as time passes. */
export async function format2Contents(ondeck: Ondeck) {
  const common = await contents(ondeck)
  const { items, others, revisions } = await ondeck([])
  const { sessions } = await ondeck(['session', 'history'])
  const talk = sessions.find(({ source }) => source === 'claude')
  return {
    ...common,
    positions: items.map(({ position }) => position),
    changes: revisions.map(({ judgment, changes }) => ({ judgment, ops: changes.map(({ op }) => op) })),
    others: pick(others, 'handoff', 'branch', 'at'),
    limits: (await ondeck(['token', 'list'])).tokens.map(({ projects = null, history }) => ({ projects, history })),
    turns: pick((await ondeck(['session', 'show', talk.session_id])).turns, 'role', 'text'),
  }
}
