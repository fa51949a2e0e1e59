import { type Dialect, type Moment, usualDialect } from '../hook.ts'

/** Its other two events have the usual names. */
const MOMENTS: Record<string, Moment> = { BeforeAgent: 'prompt', AfterAgent: 'turn_end' }

export const geminiDialect: Dialect = {
  ...usualDialect,
  recognises: (payload) => Object.hasOwn(MOMENTS, String(payload.hook_event_name)),
  decode: (payload, surroundings) => ({
    ...usualDialect.decode(payload, surroundings),
    moment: MOMENTS[String(payload.hook_event_name)],
  }),
}
