import * as z from 'zod/mini'
import { type Brief, SIGNALS } from '../../brief/types.ts'
import { PROJECT_NAME, PROJECT_NAME_RULE } from '../../lists/settings.ts'
import type { Store } from '../../lists/store.ts'
import { described, operationsOf } from '../operation.ts'

export const storeOperation = operationsOf<Store>('store')

export const text = (most: number): z.ZodMiniString<string> => z.string().check(z.maxLength(most))

/** Text that must say something. */
export const words = (most: number): z.ZodMiniString<string> =>
  z.string().check(z.trim(), z.minLength(1), z.maxLength(most))

export const name = (): z.ZodMiniString<string> =>
  text(140).check(z.regex(PROJECT_NAME, PROJECT_NAME_RULE), z.toLowerCase())

export const projectName = described('OWNER/REPO', name())

export const time = z.iso.datetime({
  offset: true,
  error: 'expected a time with its zone, such as 2027-01-02T09:30:00Z',
})

export const settings = z.object({
  aliases: z.optional(z.record(text(100), text(140).check(z.regex(/^[\w.-]+\/[\w.-]+$/, 'expected OWNER/REPO')))),
  watch: z.optional(z.array(name()).check(z.maxLength(200))),
  ideas: z.optional(z.object({ repository: z.optional(name()), category: words(200) })),
  host: z.optional(text(253)),
  upstream: z.optional(name()),
})

/** Built only when OpenAPI or MCP asks for it: answers are not validated, and a command starts sooner without it. */
export const briefShape: z.ZodMiniType<Brief> = z.lazy(briefObject)

export function briefObject(): z.ZodMiniObject<{ [Field in keyof Brief]: z.ZodMiniType<Brief[Field]> }> {
  const string = z.string()
  const maybe = z.optional(string)
  const orNull = z.nullable(string)
  const mark = z.optional(z.literal(true))
  const reference = z.object({
    ref: string,
    state: z.enum(['open', 'closed', 'merged', 'unknown']),
    signals: z.array(z.enum(SIGNALS)),
    title: maybe,
    url: maybe,
    closed_at: maybe,
    commented_at: maybe,
    board: maybe,
    background: z.optional(z.boolean()),
  })
  const span = z.union([
    string,
    z.object({ text: string, bold: mark, italic: mark, code: mark, strike: mark, href: maybe }),
  ])
  const item = z.object({
    id: string,
    group: string,
    number: orNull,
    checked: z.nullable(z.boolean()),
    prose: z.boolean(),
    text: string,
    lines: z.array(z.object({ depth: z.int(), marker: maybe, pre: mark, spans: z.array(span) })),
    state: z.enum(['open', 'done', 'struck']),
    carried_since: string,
    refs: z.array(reference),
    reason: maybe,
    notes: z.array(
      z.object({ op: z.enum(['note', 'move', 'strike', 'restore', 'add']), text: string, author: string }),
    ),
  })
  const change = z.union([
    z.object({ op: z.literal('note'), item: string, text: string }),
    z.object({ op: z.literal('move'), item: string, position: z.int(), reason: string }),
    z.object({ op: z.enum(['strike', 'restore']), item: string, reason: string }),
    z.object({ op: z.literal('add'), item: string, text: string, reason: string }),
  ])
  return z.object({
    project: string,
    version: z.int(),
    freshness: z.object({
      provisional: z.boolean(),
      handoff: z.nullable(
        z.object({ id: string, source: string, at: string, old: z.boolean(), superseded: z.boolean() }),
      ),
      delta: z.object({ state: z.enum(['warm', 'stale', 'cold']), at: orNull, error: orNull }),
      judgment: z.object({
        state: z.enum(['none', 'running', 'overdue', 'failed', 'revised', 'no_changes']),
        at: orNull,
        error: orNull,
        outdated: z.boolean(),
        basis: string,
      }),
      fallback: maybe,
    }),
    items: z.array(item),
    new: z.array(
      z.object({
        ref: string,
        event: z.enum(['opened', 'closed', 'merged', 'released']),
        title: string,
        url: string,
        at: string,
      }),
    ),
    ideas: z.nullable(
      z.object({ count: z.int(), threads: z.array(z.object({ title: string, url: string, createdAt: string })) }),
    ),
    dropped: z.array(reference),
    notices: z.array(string),
    revisions: z.array(z.object({ summary: string, author: string, at: string, changes: z.array(change) })),
  })
}
