/**
 * The hook events that agents send, and the answers that they take. This runs at the start of every session, so it
 * loads no other part of an adapter.
 */

export interface Surroundings {
  /** The user's home folder. */
  home: string
  env: Record<string, string | undefined>
  /** A regular file's text, or undefined where there is none. */
  read(path: string): string | undefined
}

/** An event as an agent sent it. */
export type Payload = Record<string, unknown>

export type Moment = 'start' | 'prompt' | 'turn_end' | 'session_end'

export interface HookEvent {
  /** Absent where ondeck has nothing to do. */
  moment?: Moment
  session: string
  /** The agent's working folder now. */
  folder?: string
  /** The folder that the agent was started in. */
  startFolder?: string
  /** The session's log, as `ondeck session upload` takes it. */
  transcript?: string
  /** The same in every copy of the event, where an agent sends one to each file that lists ondeck's hook. */
  occurrence?: string
}

export interface Message {
  forUser: string
  /** Absent when ondeck has failed. */
  forModel?: string
}

/** One agent's way of writing events and reading answers. */
export interface Dialect {
  recognises(payload: Payload, surroundings: Surroundings): boolean
  decode(payload: Payload, surroundings: Surroundings): HookEvent
  answer(payload: Payload, message: Message): object
}

export const MOMENTS: Record<string, Moment> = {
  SessionStart: 'start',
  UserPromptSubmit: 'prompt',
  Stop: 'turn_end',
  SessionEnd: 'session_end',
}

export const textIn = (value: unknown): string | undefined => (typeof value === 'string' && value) || undefined

/** Claude Code's dialect, which Codex and ondeck's own plugins speak too, and which the others vary. */
export const usualDialect: Dialect = {
  recognises: () => true,
  decode: (payload, { env }) => ({
    moment: MOMENTS[String(payload.hook_event_name)],
    session: String(payload.session_id || 'unknown'),
    folder: textIn(payload.cwd),
    startFolder: env.CLAUDE_PROJECT_DIR,
    transcript: textIn(payload.transcript_path),
  }),
  answer: (payload, { forUser, forModel }) => ({
    systemMessage: forUser,
    hookSpecificOutput: forModel && { hookEventName: payload.hook_event_name, additionalContext: forModel },
  }),
}

/** Whether a command line, or a settings file that holds one, runs `ondeck hook`. */
export const runsHook = (text: string): boolean => /(?:^|[\s/\\"'])ondeck(?:\.cjs)?['"]? hook(?![\w-])/.test(text)
