/**
 * What ondeck must know of one coding agent. An adapter only describes: it reaches the disk through the
 * {@link Machine} that it is handed. So the server can load it too, for its transcript format.
 */
import type { Fields, Format } from './format.ts'
import type { Surroundings } from './hook.ts'

/** The user's machine. Paths may use `/` on every system. */
export interface Machine extends Surroundings {
  exists(path: string): boolean
  /** The names in a folder; none where it is missing. */
  list(folder: string): string[]
  /** A JSON or TOML file, by its extension. A missing one has no settings. */
  settings(path: string): Fields
  /** Reads a SQLite database, and writes nothing to it. */
  query(database: string, sql: string, ...values: string[]): Fields[]
  /** Runs a program, and gives what it printed. */
  output(words: string[]): string
  /** The working folder and its checkout's roots. */
  checkouts: string[]
}

/** One session in a log file. What is left out is taken from the file. */
export interface FoundSession {
  /** By default the UUID that the file is named after; a file without one is known by its path. */
  id?: string
  /** The log of the session that this one is a part of. `id` then names the part. */
  parentPath?: string
  /** Where it ran. By default the first `"cwd"` in the log. */
  folder?(): string | undefined
  /** The whole log, where that is not the file's own bytes. */
  content?(): string
  /** When it last changed, where its file holds other sessions too. */
  modifiedAt?: number
}

export interface Logs {
  /** The folders that hold the agent's logs, or the logs themselves. */
  places(machine: Machine): string[]
  /** How many levels of folders to search under a place; all by default. */
  depth?: number
  /** Every JSON Lines file in its places is a log, and needs no special handling. */
  jsonLines?: boolean
  /** Tells by its path, wherever it lies, a file that needs `sessions` to be read. */
  pattern?: RegExp
  /** The sessions in a file that fits `pattern`. */
  sessions?(path: string, machine: Machine): FoundSession[]
  /** Folders with more logs of the session at `path`. */
  companions?(path: string): string[]
}

/** What is being set up. */
export interface SetupTarget {
  machine: Machine
  /** The checkout's root, or undefined for all projects. */
  root: string | undefined
  /** The words that start ondeck. */
  launch: string[]
}

/** A JSON file with a list of hooks for each event, under `hooks`. */
export interface HooksFile {
  kind: 'hooks'
  path: string
  /** ondeck's hook for each event. */
  hooks: Record<string, Fields>
  /** The lists hold groups of hooks, as `{ "hooks": [...] }`. */
  grouped?: boolean
  /** What the file must hold besides hooks. */
  frame?: Fields
  /** The file is not meant to be committed. */
  personal?: boolean
}

/** A JSON or TOML file that lists MCP servers by name. */
export interface ServersFile {
  kind: 'servers'
  path: string
  /** The member that holds the servers. */
  table: string
  /** The keys that start ondeck. They replace what is there. */
  start: Fields
  /** More keys. The user's own values stay, and lists and tables are joined. */
  defaults?: Fields
}

/** A file that is all ondeck's. */
export interface OwnFile {
  kind: 'plugin' | 'prompt'
  path: string
  text: string
}

export type SettingsFile = HooksFile | ServersFile | OwnFile

/** Why a set-up that is installed will not work. */
export interface Obstacle {
  detail: string
  fix: string
}

export interface Setup {
  /** The name of its program. */
  program: string
  /** Where the user's own settings are. */
  folder(machine: Machine): string
  files(target: SetupTarget): SettingsFile[]
  /** What to tell the user afterwards. */
  next: string
  obstacle?(target: SetupTarget): Obstacle | undefined
  /** Whether ondeck came in as a plugin, without `ondeck init`. */
  hasPlugin?(target: SetupTarget): boolean
}

/** How to ask an agent one question, on standard input, with no tools and no saved transcript. */
export interface JudgeCommand {
  command: string[]
  env?: Record<string, string>
  /** Files to write first, by path. */
  files?: Record<string, string>
  /** What the agent saves all the same, to be removed afterwards. */
  leftovers?(): string[]
}

export interface Agent {
  /** As its makers write it. Its one-word name is its format's `source`. */
  title: string
  format: Format
  logs: Logs
  /** Absent where ondeck only reads the agent's logs. */
  setup?: Setup
  /** @param folder An empty temporary folder, in which the judge will run. */
  judge?(folder: string, machine: Machine): JudgeCommand
}
