import { allows } from '../../access/scopes.ts'
import { listSessions } from '../../api/operations/history.ts'
import { readStatus } from '../../api/operations/upkeep.ts'
import { WARM_MS } from '../../brief/freshness.ts'
import { deadlineIn } from '../../client/backend/backend.ts'
import { currentBrief } from '../../client/calls.ts'
import { waitingIn } from '../../client/outbox.ts'
import { refreshed } from '../../client/refresh.ts'
import { agentFindings } from '../../client/setup/health.ts'
import { toOndeckError } from '../../errors.ts'
import { SIGN_IN } from '../../github/notices.ts'
import { damageIn } from '../../host/integrity.ts'
import type { Status } from '../../lists/upkeep.ts'
import { ago, count } from '../../text/phrases.ts'
import { oneLine } from '../../text/terminal.ts'
import { wrap } from '../../text/wrap.ts'
import type { Command, Invocation } from '../command.ts'

const SERVER_DEADLINE_MS = 10_000
/** As wide as a finding's mark and name. */
const INDENT = ' '.repeat(15)

interface Finding {
  check: string
  /** `note`: it works without. */
  state: 'ok' | 'note' | 'fail'
  detail: string
  fix?: string
}

const ok = (check: string, detail: string): Finding => ({ check, state: 'ok', detail })
const note = (check: string, detail: string, fix: string): Finding => ({ check, state: 'note', detail, fix })
const fail = (check: string, detail: string, fix: string): Finding => ({ check, state: 'fail', detail, fix })

async function githubFinding(invocation: Invocation, status: Status, maySweep: boolean): Promise<Finding> {
  const { delta } = (await (maySweep ? refreshed(invocation) : currentBrief(invocation, { fresh: true }))).freshness
  const fix = invocation.backend.url ? `On the server: ${SIGN_IN}.` : `${SIGN_IN}.`
  if (delta.error) return fail('GitHub', delta.error, `Check the network and the token. ${fix}`)
  if (!status.github_token) return note('GitHub', 'no token: public repositories only, at 60 requests an hour', fix)
  return ok('GitHub', delta.at ? `read ${ago(delta.at, invocation.now())}` : 'has a token; nothing read yet')
}

function serverFindings({ backend, now }: Invocation, { cron_at, webhook_at, kv_error }: Status): Finding[] {
  if (!backend.hasCron)
    return [
      ok('Cron', 'none is needed: `ondeck` checks GitHub when that is due'),
      ok('Webhook', 'none is needed without a server'),
    ]
  const cron = cron_at ? `last ran ${ago(cron_at, now())}` : 'has never run'
  const hook = `Optional: add a webhook for ${backend.url}/webhooks/github, with the secret in ONDECK_WEBHOOK_SECRET.`
  return [
    cron_at && now() - Date.parse(cron_at) < WARM_MS
      ? ok('Cron', cron)
      : fail(
          'Cron',
          cron,
          "Check the cron trigger and the server's log. On Cloudflare a new trigger takes up to 15 minutes.",
        ),
    webhook_at ? ok('Webhook', `last delivery ${ago(webhook_at, now())}`) : note('Webhook', 'none received', hook),
    ...(kv_error
      ? [note('KV', `the last write failed: ${kv_error}`, "Lists are read from the store meanwhile. Check KV's quota.")]
      : []),
  ]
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
    const writes = allows(status.scope, 'write')
    const token = `"${status.name}", scope ${status.scope}`
    return [
      ok('Server', backend.url ?? `none is needed: everything is kept in ${home}`),
      writes
        ? ok('Token', backend.url ? token : 'none is needed')
        : note('Token', token, 'To publish and upload, log in with a token of scope write.'),
      ...outboxFindings(invocation),
      engine ? fail('History', engine, 'Check the disk that holds it.') : ok('History', 'readable'),
      await githubFinding(invocation, status, writes),
      ...serverFindings(invocation, status),
    ]
  } catch (error) {
    const { code, message } = toOndeckError(error)
    if (code === 'invalid') return [fail('Settings', message, 'Mend that setting.')]
    if (code === 'unauthorized')
      return [ok('Server', invocation.backend.url ?? 'embedded'), fail('Token', message, 'Run `ondeck login URL`.')]
    return [
      fail(
        'Server',
        message,
        'Start it, or run `ondeck login URL` with the right address, or `ondeck logout` for none.',
      ),
    ]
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
