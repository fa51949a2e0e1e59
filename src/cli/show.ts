import { briefText } from '../brief/text.ts'
import type { Brief } from '../brief/types.ts'
import { noteShown } from '../client/memory.ts'
import type { Invocation } from './command.ts'

/** Prints a list. From now on its numbers are the ones that `ondeck done` takes. */
export function showBrief(invocation: Invocation, brief: Brief): void {
  invocation.print(brief, briefText(brief, { style: invocation.style, now: invocation.now() }))
  noteShown(invocation, brief)
}
