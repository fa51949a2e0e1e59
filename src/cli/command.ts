import type { Call } from '../api/operation.ts'
import type { Style } from '../text/terminal.ts'

export interface Flag {
  description: string
  /** The value's name in help (`FILE`). Absent for a switch. */
  value?: string
}

/** The embedded store or the configured server. A server that cannot be reached throws `unavailable`. */
export interface Client {
  /** `embedded`, or the server's address. */
  target: string
  call: Call
}

export interface Invocation {
  /** What stands before `--`. */
  args: string[]
  /** What stands after `--`. */
  rest: string[]
  /** By name without dashes; a switch is `true`. */
  flags: Record<string, string | boolean | undefined>
  /** `ONDECK_HOME`. */
  home: string
  client: Client
  style: Style
  /** `--project`, else the working folder's project. */
  project(): string
  /** Prints `data` under `--json`, else `text`. */
  print(data: unknown, text: string): void
}

/** A command that does more than call one operation. Every command also takes `--json`, `--project` and `--help`. */
export interface Command {
  /** What follows the name in the usage line: `[PATH…]`. */
  usage?: string
  description: string
  flags?: Record<string, Flag>
  /** Resolves to the exit code, or to nothing for 0. */
  run(invocation: Invocation): Promise<number | undefined>
}

/** The command was called wrongly: exit code 2. */
export class UsageError extends Error {}
