import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { BIN, createUser, hoursAgo, type User } from '../support/cli.ts'
import { startGitHub } from '../support/github/index.ts'
import { startRuntime } from '../support/runtimes.ts'
import type { TextSource } from './corpus.ts'
import { handoffOf, populate, titlesOf } from './lists.ts'
import { atMost, faster, isInstalled, median, ms } from './measure.ts'
import type { Row } from './row.ts'

const RUNS = 21
const PROJECTS = 50
/** Lets the detached process of one run end before the next is timed. */
const SETTLE_MS = 400

/** From the start of a process to its end. */
async function whole(user: User, [program, ...args]: string[], input = '', env = {}): Promise<number> {
  const start = performance.now()
  const child = spawn(program as string, args, { cwd: user.repo, env: { ...user.env, ...env } })
  child.stdout.resume()
  child.stdin.on('error', () => {}).end(input)
  const [code] = await once(child, 'close')
  if (code) throw new Error(`${args.join(' ')} exited with ${code}`)
  return performance.now() - start
}

const eventOf = (user: User, name: string, session: string): string =>
  JSON.stringify({ hook_event_name: name, session_id: session, cwd: user.repo })

/** Takes turns, so that a change in the machine's load reaches all alike. */
async function medians<Name extends string>(
  cases: Record<Name, (run: number) => Promise<number>>,
): Promise<Record<Name, number>> {
  const entries = Object.entries<(run: number) => Promise<number>>(cases).map(([name, time]) => ({
    name,
    time,
    times: [] as number[],
  }))
  for (let run = 0; run < RUNS; run++) for (const { time, times } of entries) times.push(await time(run))
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)])) as Record<Name, number>
}

async function backlogRow(user: User, titles: string[], paint: number): Promise<Row> {
  const what = 'First paint, against `backlog task list --plain` on 30 tasks'
  if (!isInstalled('backlog'))
    return { what, measured: ms(paint), baseline: 'not measured: backlog.md is not installed' }
  const backlog = (...args: string[]) => spawnSync('backlog', args, { cwd: user.repo, env: user.env })
  user.git(['remote', 'remove', 'origin'])
  backlog('init', 'bench', '--defaults', '--integration-mode', 'none')
  for (const title of titles) backlog('task', 'create', title)
  if (!String(backlog('task', 'list', '--plain').stdout).includes(titles[29] as string))
    throw new Error('backlog did not list its tasks.')
  return faster(
    5,
    what,
    paint,
    (await medians({ list: () => whole(user, ['backlog', 'task', 'list', '--plain']) })).list,
  )
}

/** Whole processes on a list of 30 items, run by `node`. */
export async function benchPaint(source: TextSource, node: string): Promise<Row[]> {
  const github = await startGitHub()
  const server = await startRuntime('node', { GITHUB_API_URL: github.url })
  const user = createUser({ GITHUB_API_URL: github.url })
  const titles = titlesOf(source, 30)
  populate(github, 'acme/web', titles)
  user.write('HANDOFF.md', handoffOf(titles), hoursAgo(5))
  for (const env of [{}, server.env]) await user.run(['refresh'], { env })
  await server.cron()

  const busy = createUser({ GITHUB_API_URL: github.url })
  for (let project = 1; project < PROJECTS; project++) {
    await busy.run(['wrapup', '-', '--project', `acme/p${project}`], { input: handoffOf(titles) })
  }
  busy.write('HANDOFF.md', handoffOf(titles), hoursAgo(5))
  await busy.run(['refresh'])

  // A turn that never ends gives each later start an upload to begin.
  await busy.run(['hook'], { input: eventOf(busy, 'UserPromptSubmit', 'unfinished') })

  // Two more checkouts, whose stores never hear from GitHub. In one, git tracks the hand-off.
  const [untracked, tracked] = [createUser(), createUser()]
  tracked.write('HANDOFF.md', handoffOf(titles))
  tracked.git(['add', 'HANDOFF.md'])
  tracked.git(['commit', '-m', 'Hand off'])

  const settling = (time: number) => sleep(SETTLE_MS, time)
  const hook = (who: User) => (run: number) =>
    whole(who, [node, BIN, 'hook'], eventOf(who, 'SessionStart', `s${run}`)).then(settling)
  const changed = (who: User) => (run: number) => {
    who.write('HANDOFF.md', handoffOf(titles.with(0, `run ${run}`)))
    return whole(who, [node, BIN]).then(settling)
  }
  const time = await medians({
    node: () => whole(user, [node, '-e', '0']),
    paint: () => whole(user, [node, BIN]),
    remote: () => whole(user, [node, BIN], '', server.env),
    hook: hook(user),
    hookWithWork: hook(busy),
    done: (run) => whole(busy, [node, BIN, run % 2 ? 'undo' : 'done', '1']),
    projects: () => whole(busy, [node, BIN, 'projects']),
    full: () => whole(busy, [node, BIN, '--full']),
    draft: () => whole(busy, [node, BIN, 'wrapup', '--draft']),
    changed: changed(untracked),
    changedTracked: changed(tracked),
  })
  const rows = [
    atMost(1.3, 'First paint, embedded and warm, against `node -e 0`', time.paint, time.node),
    atMost(1.4, 'The SessionStart hook, likewise', time.hook, time.node),
    atMost(1.4, 'The SessionStart hook, when it starts work in the background', time.hookWithWork, time.node),
    atMost(2, 'First paint from a server on loopback', time.remote, time.node),
    atMost(3, 'First paint after the hand-off changed, delta cold', time.changed, time.node),
    atMost(3, 'The same, where git tracks the file', time.changedTracked, time.node),
    atMost(3, '`ondeck done`', time.done, time.node),
    atMost(3, `\`ondeck projects\` with ${PROJECTS}`, time.projects, time.node),
    { what: '`ondeck --full`', measured: ms(time.full), ratio: time.full / time.node },
    { what: '`ondeck wrapup --draft`', measured: ms(time.draft), ratio: time.draft / time.node },
    await backlogRow(user, titles, time.paint),
  ]
  await server.close()
  await github.close()
  for (const done of [user, busy, untracked, tracked]) done.remove()
  return rows
}
