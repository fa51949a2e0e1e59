/** `ondeck --full` and `--explain`. */
import { readRest } from '../api/operations/list.ts'
import { restText } from '../brief/rest-text.ts'
import type { Brief, Rest } from '../brief/types.ts'
import { callStore } from '../client/calls.ts'
import { placeOf } from '../client/client.ts'
import { UNPUBLISHED } from '../client/memory.ts'
import { messageOf } from '../errors.ts'
import { explanationOf } from '../handoff/explain.ts'
import { inert } from '../text/terminal.ts'
import type { Invocation } from './command.ts'

const CORRECTING = '`ondeck section take HEADING` and `ondeck section drop HEADING` correct this, for the project.'

function textOf({ flags, style }: Invocation, rest: Rest): string {
  const explanation = flags.explain && rest.handoff && `${inert(explanationOf(rest.sections))}\n\n${CORRECTING}`
  return [flags.full && restText(rest, style), explanation].filter(Boolean).join('\n\n')
}

/** Prints a brief's text, and then what is not on its list. Where that cannot be read, the list is still shown. */
export async function showWithRest(invocation: Invocation, brief: Brief, text: string): Promise<void> {
  const { handoff } = brief.freshness
  try {
    if (handoff?.id === UNPUBLISHED) throw new Error(`it is not published yet. It is in ${handoff.source}.`)
    const rest = await callStore(invocation, readRest, { ...placeOf(invocation), handoff: handoff?.id })
    const { parts, sections } = rest
    invocation.print({ ...brief, full: { parts, sections } }, `${text}\n\n${textOf(invocation, rest)}`.trimEnd())
  } catch (error) {
    invocation.print(brief, `${text}\n\n${inert(`The rest of the hand-off cannot be shown: ${messageOf(error)}`)}`)
  }
}
