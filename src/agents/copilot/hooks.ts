import { type Dialect, textIn, usualDialect } from '../hook.ts'

/** Copilot has the usual events, but names the transcript only at a turn's end, and shows the user no answer. */
export const copilotDialect: Dialect = {
  recognises: (payload, { env }) =>
    !('transcript_path' in payload) && ('timestamp' in payload || Boolean(env.COPILOT_PROJECT_DIR)),
  decode(payload, surroundings) {
    const event = usualDialect.decode(payload, surroundings)
    return { ...event, transcript: `copilot:${event.session}`, occurrence: textIn(payload.timestamp) }
  },
  answer: (_payload, { forUser, forModel = forUser }) => ({ additionalContext: forModel }),
}
