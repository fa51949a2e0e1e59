import { briefText } from '../../brief/text.ts'
import { currentBrief } from '../../client/calls.ts'
import { within } from '../../client/client.ts'
import { detach } from '../../client/detach.ts'
import { followUp } from '../../client/follow-up.ts'
import { record } from '../../client/ledger.ts'
import { noteShown } from '../../client/memory.ts'
import { firstPaint } from '../../client/paint/first-paint.ts'
import { lastTold, noteTold, relayText } from '../../client/relay.ts'
import { messageOf } from '../../errors.ts'
import { readInput, say } from '../../system/streams.ts'
import { parseJsonObject } from '../../text/json.ts'
import { inertJson, oneLine, PLAIN } from '../../text/terminal.ts'
import type { Command, Invocation } from '../command.ts'

/** An agent replaces anything over 10,000 characters with a preview. This leaves room for the tags. */
const BRIEF_CHARACTERS = 9900
/** A prompt can hold a large paste. */
const EVENT_BYTES = 32 * 1024 * 1024
const RELAY_DEADLINE_MS = 1000

interface AgentEvent {
  hook_event_name?: string
  session_id?: string
  transcript_path?: string | null
  cwd?: string
}

/** Shows text to the user and gives it to the model, and returns what the model got. */
function tell(hookEventName: string, text: string): string {
  // The tags keep this text out of the history's index; nobody's words may close them.
  const additionalContext = `<ondeck-brief>\n${text.replace(/<(\/?ondeck-brief)/g, '‹$1')}\n</ondeck-brief>`
  say(inertJson({ systemMessage: text, hookSpecificOutput: { hookEventName, additionalContext } }))
  return additionalContext
}

async function sessionStart(invocation: Invocation, session: string): Promise<void> {
  const painted = await firstPaint(invocation)
  const { brief } = painted
  const context = tell(
    'SessionStart',
    briefText(brief, { style: PLAIN, now: invocation.now(), limit: BRIEF_CHARACTERS }),
  )
  record(invocation, { step: 'first_paint', tier: brief.freshness.delta.state === 'cold' ? 0 : 1, session }, context)
  try {
    noteTold(invocation.home, session, brief)
  } catch {
    // The list is out, and a hook gives one answer. Without the note there is no relay.
  }
  followUp(invocation, painted, { judge: true, session })
}

async function promptSubmitted(invocation: Invocation, session: string): Promise<void> {
  const told = lastTold(invocation.home, session)
  if (!told) return
  const brief = await currentBrief(within(invocation, RELAY_DEADLINE_MS), { latest: true })
  const text = relayText(told, brief, invocation.now())
  if (!text) return
  noteTold(invocation.home, session, brief)
  noteShown(invocation, brief)
  record(invocation, { step: 'relay', tier: 2, session }, tell('UserPromptSubmit', text))
}

async function answer(invocation: Invocation): Promise<void> {
  const event: AgentEvent = parseJsonObject(readInput('-', EVENT_BYTES), "The agent's event")
  if (process.env.ONDECK_JUDGING) return
  if (event.cwd) process.chdir(event.cwd)
  const session = String(event.session_id || 'unknown')
  const name = event.hook_event_name
  if (!name) throw new Error('the event has no hook_event_name.')
  if (name === 'SessionStart') return sessionStart(invocation, session)
  if (name === 'UserPromptSubmit') return promptSubmitted(invocation, session)
  if (name === 'Stop' || name === 'SessionEnd') {
    const transcript = event.transcript_path
      ? [name === 'Stop' ? '--live' : '--ended', '--', event.transcript_path]
      : []
    detach(['session', 'upload', '--quiet', ...transcript])
  }
}

export const command: Command = {
  description: "Answer a coding agent's hook. It reads the event's JSON on standard input, and always exits 0.",
  async run(invocation) {
    await answer(invocation).catch((error) =>
      say(
        inertJson({ systemMessage: `ondeck failed, and the session goes on without it: ${oneLine(messageOf(error))}` }),
      ),
    )
    return 0
  },
}
