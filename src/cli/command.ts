import type { Client } from '../client/client.ts'
import type { Style } from '../text/terminal.ts'

export interface Flag {
  description: string
  /** The value's name in help (`FILE`). Absent for a switch. */
  value?: string
}

export const COMMON_FLAGS: Record<string, Flag> = {
  project: { value: 'OWNER/REPO', description: "The project, in place of this folder's." },
  json: { description: 'Print JSON, as the REST API gives it.' },
  help: { description: 'Show this help.' },
}

/** One command line, and the client that it runs in. */
export interface Invocation extends Client {
  /** What stands before `--`. */
  args: string[]
  /** What stands after `--`. */
  rest: string[]
  /** By name without dashes; a switch is `true`. */
  flags: Record<string, string | boolean | undefined>
  style: Style
  project(): string
  /** The time by the store's clock. */
  now(): number
  /** Prints `data` under `--json`, else `text`. */
  print(data: unknown, text: string): void
  close(): Promise<void>
}

/** A command that does more than call one operation. Every command also takes `--json`, `--project` and `--help`. */
export interface Command {
  /** What follows the name in the usage line: `[PATH…]`. */
  usage?: string
  description: string
  flags?: Record<string, Flag>
  /** Resolves to the exit code. */
  run(invocation: Invocation): Promise<number>
}

export type NamedCommand = [name: string, command: Command]

/** The command was called wrongly: exit code 2. */
export class UsageError extends Error {}

/** A flag that gives a time in seconds, in ms. */
export function secondsFlag(flags: Invocation['flags'], name: string, usual: number): number {
  const seconds = Number(flags[name] ?? usual)
  if (seconds > 0 && seconds <= 86_400) return seconds * 1000
  throw new UsageError(`--${name} takes a number of seconds, up to a day; "${flags[name]}" is not one.`)
}
