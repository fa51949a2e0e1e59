/** `ondeck done`, `undo`, `add`, `note`, `snooze`, `top` and `keep`. */
import { isItemNumber } from '../../brief/select.ts'
import { briefText } from '../../brief/text.ts'
import { type EditRequest, type EditResult, makeEdit } from '../../client/edit.ts'
import { noteShown, recallCheckout } from '../../client/memory.ts'
import type { EditOp } from '../../lists/revising/edits.ts'
import { complain, say } from '../../system/streams.ts'
import { oneLine } from '../../text/terminal.ts'
import { type Command, type Invocation, UsageError } from '../command.ts'

const ITEM = 'ITEM is its number on the list, its id, or words that only it holds.'
const QUOTED_ITEM = `${ITEM} Put several words in quotes.`

/** Turns a command's words into edits; none where the words do not fit. */
type ReadWords = (words: string[]) => Omit<EditRequest, 'op'>[]

/** `done 2 5` and `done 2,5` are two items, and `done export fix` is one. */
function items(words: string[]): ReturnType<ReadWords> {
  const parts = words.join(' ').match(/[^\s,]+/g) ?? []
  return parts.every(isItemNumber) ? parts.map((item) => ({ item })) : [{ item: words.join(' ') }]
}

const itemAnd =
  (field: 'text' | 'until'): ReadWords =>
  ([item, ...rest]) =>
    rest.length > 0 ? [{ item, [field]: rest.join(' ') }] : []

/** A message gives an item's present number, so the user must know where the numbers have changed. */
function showIfRenumbered(invocation: Invocation, result: EditResult | undefined): void {
  if (!result || result.brief.edited.queued) return
  const { shown } = recallCheckout(invocation) ?? {}
  if (shown && 'handoff' in shown && shown.handoff !== result.brief.freshness.handoff?.id && !invocation.flags.json) {
    say(`\nThe list is now this one:\n\n${briefText(result.brief, { style: invocation.style, now: invocation.now() })}`)
  }
  noteShown(invocation, result.brief)
}

function editCommand(op: EditOp, usage: string, description: string, requestsIn: ReadWords): Command {
  return {
    usage,
    description,
    async run(invocation) {
      const words = [...invocation.args, ...invocation.rest].filter((word) => word.trim())
      const requests = words.length > 0 ? requestsIn(words) : []
      if (requests.length === 0) throw new UsageError(`It goes like this: ondeck ${op} ${usage}.`)
      let result: EditResult | undefined
      for (const request of requests) {
        result = await makeEdit(invocation, { op, ...request })
        for (const notice of result.notices) complain(notice)
        invocation.print(result.brief, oneLine(result.brief.edited.message))
      }
      showIfRenumbered(invocation, result)
      return 0
    },
  }
}

export const editCommands: Record<EditOp, Command> = {
  done: editCommand('done', 'ITEM…', `Mark an item as done. ${ITEM}`, items),
  undo: editCommand('undo', 'ITEM…', `Open a finished or snoozed item again. ${ITEM}`, items),
  add: editCommand('add', 'TEXT', 'Add an item to the list.', (words) => [{ text: words.join(' ') }]),
  note: editCommand('note', 'ITEM TEXT', `Put a note on an item. ${QUOTED_ITEM}`, itemAnd('text')),
  snooze: editCommand(
    'snooze',
    'ITEM WHEN',
    `Fold an item away until 3d, monday or a date. ${QUOTED_ITEM}`,
    itemAnd('until'),
  ),
  // The last is moved first, so that they end in the order given.
  top: editCommand('top', 'ITEM…', `Move an item to the top. ${ITEM}`, (words) => items(words).reverse()),
  keep: editCommand('keep', 'ITEM…', `Say that an item marked "check" still has work in it. ${ITEM}`, items),
}
