import { type Dialect, type Moment, textIn } from '../hook.ts'

/** Cursor passes on nothing that a prompt's hook says, so that event is left alone. */
const MOMENTS: Record<string, Moment> = { sessionStart: 'start', stop: 'turn_end', sessionEnd: 'session_end' }

export const cursorDialect: Dialect = {
  recognises: (payload) => 'conversation_id' in payload || 'workspace_roots' in payload,
  decode(payload) {
    const [root] = [payload.workspace_roots].flat()
    return {
      moment: MOMENTS[String(payload.hook_event_name)],
      session: String(payload.conversation_id || payload.session_id || 'unknown'),
      // On Windows a root is written as /c:/code/web.
      folder: textIn(root)?.replace(/^\/(?=[a-z]:)/i, '') ?? textIn(payload.cwd),
      transcript: textIn(payload.transcript_path),
    }
  },
  answer: (_payload, { forUser, forModel = forUser }) => ({ additional_context: forModel }),
}
