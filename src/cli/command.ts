import type { Call, EngineName } from '../api/operation.ts'
import type { Route } from '../api/route.ts'
import type { Checkout } from '../client/checkout.ts'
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
  /** Starts an embedded engine ahead of the first call. `apart` has it work while this thread does. */
  prepare?(engine: EngineName, apart?: boolean): Promise<void>
  /** The server's routes, without an operation's schemas to load. Absent for the embedded store. */
  send?(route: Route, input: Record<string, unknown>): Promise<unknown>
  /** Makes calls to a server fail at this time by `process.uptime()`, in ms; undefined lifts it. */
  deadline?: number
  /** How far the server's clock is ahead of this one, in ms. */
  skew?: number
  close?(): Promise<void>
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
  /** The working folder's checkout, with `--project` applied. */
  checkout(): Checkout
  project(): string
  /** The time by the server's clock, where there is one. */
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
  /** Resolves to the exit code, or to nothing for 0. */
  run(invocation: Invocation): Promise<number | undefined>
}

/** The command was called wrongly: exit code 2. */
export class UsageError extends Error {}

/** A flag that gives a time in seconds, in ms. */
export function secondsFlag(flags: Invocation['flags'], name: string, usual: number): number {
  const seconds = Number(flags[name] ?? usual)
  if (seconds > 0 && seconds <= 86_400) return seconds * 1000
  throw new UsageError(`--${name} takes a number of seconds, up to a day; "${flags[name]}" is not one.`)
}
