import { existsSync } from 'node:fs'
import { dialectOf } from '../../agents/dialects.ts'
import { type HookEvent, type Message, type Payload, usualDialect } from '../../agents/hook.ts'
import { hookText } from '../../brief/model-text.ts'
import { briefText } from '../../brief/text.ts'
import { currentBrief } from '../../client/calls.ts'
import { within } from '../../client/client.ts'
import { noteTurn } from '../../client/earlier-sessions.ts'
import { followUp } from '../../client/follow-up.ts'
import { record, recordPaint } from '../../client/ledger.ts'
import { noteShown } from '../../client/memory.ts'
import { firstPaint } from '../../client/paint/first-paint.ts'
import { lastTold, noteTold, relayText } from '../../client/relay.ts'
import { isRepeat, readPayload } from '../../client/setup/hook-input.ts'
import { folderOfSession, leaveSubmodule } from '../../client/setup/session-folder.ts'
import { surroundings } from '../../client/setup/surroundings.ts'
import { messageOf } from '../../errors.ts'
import { detach } from '../../system/processes.ts'
import { say } from '../../system/streams.ts'
import { inertJson, oneLine, PLAIN } from '../../text/terminal.ts'
import type { Command, Invocation } from '../command.ts'

/** An agent replaces anything over 10,000 characters with a preview. This leaves room for the tags. */
const BRIEF_CHARACTERS = 9900
const RELAY_DEADLINE_MS = 1000

type Tell = (message: Message) => void

/** The tags keep this text out of the history's index; nobody's words may close them. */
const tagged = (text: string): string => `<ondeck-brief>\n${text.replace(/<(\/?ondeck-)/g, '‹$1')}\n</ondeck-brief>`

async function sessionStart(invocation: Invocation, session: string, tell: Tell): Promise<void> {
  const painted = await firstPaint(invocation)
  const { brief } = painted
  const now = invocation.now()
  const forModel = tagged(hookText(brief, now, BRIEF_CHARACTERS))
  tell({ forUser: briefText(brief, { style: PLAIN, now, limit: BRIEF_CHARACTERS }), forModel })
  recordPaint(invocation, brief, session, forModel)
  try {
    noteTold(invocation.home, session, brief)
  } catch {
    // The list is out, and a hook gives one answer. Without the note there is no relay.
  }
  followUp(invocation, painted, { judge: true, session })
}

async function promptSubmitted(invocation: Invocation, session: string, tell: Tell): Promise<void> {
  const told = lastTold(invocation.home, session)
  if (!told) return
  const brief = await currentBrief(within(invocation, RELAY_DEADLINE_MS), { latest: true })
  const forUser = relayText(told, brief, invocation.now())
  if (!forUser) return
  noteTold(invocation.home, session, brief)
  noteShown(invocation, brief)
  const forModel = tagged(forUser)
  tell({ forUser, forModel })
  record(invocation, { step: 'relay', tier: 2, session }, forModel)
}

async function respond(invocation: Invocation, event: HookEvent, tell: Tell): Promise<void> {
  const { moment, session, transcript } = event
  if (!moment) return
  const folder = folderOfSession(event)
  const isEnd = moment === 'turn_end' || moment === 'session_end'
  // A session can end by removing its worktree.
  if (folder && (!isEnd || existsSync(folder))) process.chdir(folder)
  if (moment !== 'start') noteTurn(invocation.home, session, isEnd ? 'ended' : 'open')
  if (isEnd) {
    const log = transcript ? [moment === 'turn_end' ? '--live' : '--ended', '--', transcript] : []
    return detach(['session', 'upload', '--quiet', ...log])
  }
  await leaveSubmodule(invocation)
  if (moment === 'prompt') return promptSubmitted(invocation, session, tell)
  if (!isRepeat(invocation.home, event)) return sessionStart(invocation, session, tell)
}

export const command: Command = {
  description: "Answer a coding agent's hook. It reads the event's JSON on standard input, and always exits 0.",
  async run(invocation) {
    let payload: Payload = {}
    let dialect = usualDialect
    const tell: Tell = (message) => say(inertJson(dialect.answer(payload, message)))
    try {
      payload = await readPayload()
      if (process.env.ONDECK_JUDGING) return 0
      if (!payload.hook_event_name) throw new Error('the event has no hook_event_name.')
      dialect = dialectOf(payload, surroundings)
      await respond(invocation, dialect.decode(payload, surroundings), tell)
    } catch (error) {
      tell({ forUser: `ondeck failed, and the session goes on without it: ${oneLine(messageOf(error))}` })
    }
    return 0
  },
}
