import type * as z from 'zod/mini'
import { allows } from '../../access/scopes.ts'
import { listSessions } from '../../api/operations/history.ts'
import { readStatus } from '../../api/operations/upkeep.ts'
import { WARM_MS } from '../../brief/freshness.ts'
import { deadlineIn } from '../../client/backend/backend.ts'
import { currentBrief } from '../../client/calls.ts'
import { waitingIn } from '../../client/outbox.ts'
import { refreshed } from '../../client/refresh.ts'
import { agentFindings, type Finding } from '../../client/setup/health.ts'
import { toOndeckError } from '../../errors.ts'
import { SIGN_IN } from '../../github/notices.ts'
import { damageIn } from '../../host/integrity.ts'
import { ago, count } from '../../text/phrases.ts'
import { oneLine } from '../../text/terminal.ts'
import { wrap } from '../../text/wrap.ts'
import type { Command, Invocation } from '../command.ts'

const SERVER_DEADLINE_MS = 10_000
/** As wide as a finding's mark and name. */
const INDENT = ' '.repeat(15)

type Status = z.output<typeof readStatus.output>

const ok = (check: string, detail: string): Finding => ({ check, state: 'ok', detail })
const note = (check: string, detail: string, fix: string): Finding => ({ check, state: 'note', detail, fix })
const fail = (check: string, detail: string, fix: string): Finding => ({ check, state: 'fail', detail, fix })

async function githubFinding(invocation: Invocation, status: Status): Promise<Finding> {
  const maySweep = allows(status.scope, 'write')
  const brief = await (maySweep ? refreshed(invocation) : currentBrief(invocation, { fresh: true }))
  const { delta } = brief.freshness
  const fix = invocation.backend.url ? `On the server: ${SIGN_IN}.` : `${SIGN_IN}.`
  if (delta.error) return fail('GitHub', delta.error, `Check the network and the token. ${fix}`)
  if (!status.github_token) return note('GitHub', 'no token: public repositories only, at 60 requests an hour', fix)
  return ok('GitHub', delta.at ? `read ${ago(delta.at, invocation.now())}` : 'has a token; nothing read yet')
}

function serverFindings({ backend, now }: Invocation, { cron_at, webhook_at, kv_error }: Status): Finding[] {
  const cron = cron_at ? `last ran ${ago(cron_at, now())}` : 'has never run'
  const isCronRunning = cron_at && now() - Date.parse(cron_at) < WARM_MS
  const cronFix = "Check the cron trigger and the server's log. On Cloudflare a new trigger takes up to 15 minutes."
  const hookFix = `Optional: add a webhook for ${backend.url}/webhooks/github, with the secret in ONDECK_WEBHOOK_SECRET.`
  const kvFix = "Lists are read from the store meanwhile. Check KV's quota."
  return [
    isCronRunning ? ok('Cron', cron) : fail('Cron', cron, cronFix),
    webhook_at ? ok('Webhook', `last delivery ${ago(webhook_at, now())}`) : note('Webhook', 'none received', hookFix),
    ...(kv_error ? [note('KV', `the last write failed: ${kv_error}`, kvFix)] : []),
  ]
}

function tokenFinding({ name, scope }: Status): Finding {
  const token = `"${name}", scope ${scope}`
  if (allows(scope, 'write')) return ok('Token', token)
  return note('Token', token, 'To publish and upload, log in with a token of scope write.')
}

/** Checks the databases on this machine. A server checks its own when `ondeck doctor` is run there. */
function damageFindings({ home }: Invocation): Finding[] {
  const fix =
    'Save what can be read with `ondeck export FILE`, move that database away, and import your last whole export.'
  return damageIn(home).map((damage) => fail('Store', damage, fix))
}

function outboxFindings(invocation: Invocation): Finding[] {
  const waiting = waitingIn(invocation).length
  return waiting ? [note('Outbox', `${count(waiting, 'change')} not sent yet`, 'Run `ondeck` to send them.')] : []
}

async function storeFindings(invocation: Invocation): Promise<Finding[]> {
  try {
    const { backend, home } = invocation
    const status = await backend.call(readStatus, {}, deadlineIn(SERVER_DEADLINE_MS))
    const { engine } = await backend.call(listSessions, { limit: 1 })
    return [
      ok('Server', backend.url ?? `none is needed: everything is kept in ${home}`),
      ...(backend.url ? [tokenFinding(status)] : []),
      ...outboxFindings(invocation),
      engine ? fail('History', engine, 'Check the disk that holds it.') : ok('History', 'readable'),
      await githubFinding(invocation, status),
      ...(backend.url ? serverFindings(invocation, status) : []),
    ]
  } catch (error) {
    const { code, message } = toOndeckError(error)
    if (code === 'invalid') return [fail('Settings', message, 'Mend that setting.')]
    if (code === 'unauthorized') {
      return [ok('Server', invocation.backend.url ?? 'embedded'), fail('Token', message, 'Run `ondeck login URL`.')]
    }
    const fix = 'Start it, or run `ondeck login URL` with the right address, or `ondeck logout` for none.'
    return [fail('Server', message, fix)]
  }
}

/** Faulty settings have a finding of their own. */
function rootOf({ checkout }: Invocation): string | undefined {
  try {
    return checkout().root
  } catch {
    return undefined
  }
}

export const command: Command = {
  description: 'Check the set-up, and say how to mend what is wrong.',
  async run(invocation) {
    const { style } = invocation
    const damage = damageFindings(invocation)
    const checks = [
      ...damage,
      ...(damage.length ? [] : await storeFindings(invocation)),
      ...agentFindings(rootOf(invocation)),
    ]
    const marks = {
      ok: style.paint('green', 'ok  '),
      note: style.paint('yellow', 'note'),
      fail: style.paint('red', 'FAIL'),
    }
    const indented = (text: string): string => wrap(INDENT, [{ text: oneLine(text) }], style)
    const rows = checks.flatMap(({ check, state, detail, fix }) => [
      `${marks[state]}  ${check.padEnd(8)} ${indented(detail).trimStart()}`,
      ...(fix ? [indented(fix)] : []),
    ])
    const healthy = checks.every(({ state }) => state !== 'fail')
    invocation.print({ ok: healthy, checks }, rows.join('\n'))
    return healthy ? 0 : 1
  },
}
