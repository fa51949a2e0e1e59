import { BODY_BYTES } from '../../api/http/body.ts'
import { validate } from '../../api/operation.ts'
import { postRevision } from '../../api/operations/judgment.ts'
import { isItemNumber } from '../../brief/select.ts'
import { callStore, currentBrief } from '../../client/calls.ts'
import { recallCheckout } from '../../client/memory.ts'
import { readInput } from '../../system/streams.ts'
import { parseJsonObject } from '../../text/json.ts'
import { type Command, type Invocation, UsageError } from '../command.ts'
import { showBrief } from '../show.ts'

/** Numbers are those of the list last shown, so the store refuses them if another has come since. Ids last. */
async function handoffMeant(invocation: Invocation, changes: unknown): Promise<string> {
  const usesNumbers = Array.isArray(changes) && changes.some((change) => isItemNumber(String(change?.item)))
  const { shown } = recallCheckout(invocation) ?? {}
  if (usesNumbers && shown && 'handoff' in shown) return shown.handoff
  return (await currentBrief(invocation, { fresh: true })).freshness.handoff?.id ?? ''
}

export const command: Command = {
  usage: '[FILE|-]',
  description:
    'Make several changes to the list at once. They are JSON, such as {"changes": [{"op": "note", "item": "ID", "text": "…"}]}; `ondeck --ids` shows the ids.',
  flags: {
    'no-changes': { description: 'Say that the list stands as it is.' },
    summary: { value: 'TEXT', description: 'One sentence about the changes.' },
    'idempotency-key': { value: 'KEY', description: 'Makes a retry apply once.' },
  },
  async run(invocation) {
    const { args, flags } = invocation
    const unchanged = flags['no-changes']
    const hasTooManyFiles = args.length > (unchanged ? 0 : 1)
    const lacksInput = !unchanged && args.length === 0 && process.stdin.isTTY
    if (hasTooManyFiles || lacksInput) {
      throw new UsageError('Give one file, - for standard input, or --no-changes.')
    }
    const given = unchanged ? { changes: [] } : parseJsonObject(readInput(args[0] ?? '-', BODY_BYTES), 'The revision')
    if (typeof given.project === 'string') flags.project ??= given.project
    const handoff = given.handoff ?? (await handoffMeant(invocation, given.changes))
    const revision = {
      summary: flags.summary,
      idempotency_key: flags['idempotency-key'],
      ...given,
      project: invocation.project(),
      handoff,
    }
    showBrief(invocation, await callStore(invocation, postRevision, validate(postRevision.input, revision)))
    return 0
  },
}
