import * as z from 'zod/mini'
import type { History } from '../../history/history.ts'
import { LIMITS } from '../../history/limits.ts'
import { ROLES } from '../../history/turn-text.ts'
import { SOURCES } from '../../history/types.ts'
import { described, operationsOf } from '../operation.ts'

export const historyOperation = operationsOf<History>('history')

export const whole = (least: number, most = Number.MAX_SAFE_INTEGER): z.ZodMiniNumber<number> =>
  z.int().check(z.gte(least), z.lte(most))

export const shortText = (most: number): z.ZodMiniString<string> => z.string().check(z.maxLength(most))

export const sessionId = shortText(LIMITS.idChars).check(
  z.regex(/^\w[\w.~:@-]*$/, 'use letters, digits and . _ ~ : @ -, starting with a letter or digit'),
)
export const source = z.enum(SOURCES)
export const role = z.nullable(z.enum(ROLES))
export const project = shortText(200)

export const filters = {
  include_live: z._default(described('Include running sessions', z.boolean()), true),
  project: z.optional(described('Only this owner/repo', project)),
  source: z.optional(source),
  since: z.optional(described('Started since: a date, or 12h, 7d, 2w', shortText(40))),
  until: z.optional(described('Started until: the same', shortText(40))),
}

/** Null when all is well, else why history could not be read. */
export const engine = z.nullable(z.string())

export const sessionSummary = {
  session_id: z.string(),
  short_id: z.string(),
  session_name: z.string(),
  created_at: z.string(),
  project: z.nullable(z.string()),
  source,
  live: z.boolean(),
  parent: z.nullable(z.string()),
  cwd: z.nullable(z.string()),
  branch: z.nullable(z.string()),
  resume: z.nullable(z.string()),
}
