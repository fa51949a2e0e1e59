import { existsSync, realpathSync, rmSync, statSync } from 'node:fs'
import { type Edit, editHooks, editMcpJson, editMcpToml, editWrapUpCommand } from '../../agents/setup/edits.ts'
import { launcher } from '../../agents/setup/launcher.ts'
import { AGENTS, type Agent, agentFiles } from '../../agents/setup/setup.ts'
import { writeWhole } from '../../system/files.ts'
import { complain, readInput } from '../../system/streams.ts'
import { oneLine } from '../../text/terminal.ts'
import { type Command, UsageError } from '../command.ts'

/** Claude Code's own file grows with use. */
const SETTINGS_BYTES = 256 * 1024 * 1024

const NEXT: Record<Agent, string> = {
  claude: 'Claude Code now opens with your list. End a session with /ondeck-wrapup.',
  codex: 'Codex opens with your list once you trust its hooks (/hooks). End a session with $ondeck-wrapup.',
}

export const command: Command = {
  usage: 'claude|codex',
  description: "Install ondeck's hooks, MCP server and wrap-up command in a coding agent. Your other settings stay.",
  flags: {
    global: { description: 'For all projects, not only this one.' },
    remove: { description: 'Take them out again.' },
  },
  async run(invocation) {
    const { args, flags } = invocation
    const agent = AGENTS.find((name) => name === args[0])
    if (!agent || args.length > 1) throw new UsageError('Name one agent: claude or codex.')
    const files = agentFiles(agent, flags.global ? undefined : invocation.checkout().root)
    const launch = flags.remove ? undefined : launcher()
    const edits: [string, Edit][] = [
      [files.hooks, editHooks],
      [files.mcp, agent === 'claude' ? editMcpJson : editMcpToml],
      [files.wrapUp, editWrapUpCommand],
    ]

    // Every file is read before any is written, so that a faulty one leaves all of them as they were.
    const changes = edits.flatMap(([path, edit]) => {
      const before = existsSync(path) ? readInput(path, SETTINGS_BYTES) : ''
      const after = edit(before, launch, path)
      return after === before ? [] : { path, after }
    })
    for (const { path, after } of changes) {
      if (!after.trim()) rmSync(path)
      // A settings file may be a link into a dotfiles repository.
      else if (existsSync(path)) writeWhole(realpathSync(path), after, statSync(path).mode)
      else writeWhole(path, after, flags.global ? 0o600 : 0o644)
    }

    if (launch && launch.length > 1 && !flags.global) {
      complain(
        "ondeck is not on PATH, so these files hold this machine's paths. Do not commit them, or install ondeck and run this again.",
      )
    }
    const changed = changes.map(({ path }) => path)
    const ending = launch
      ? `${NEXT[agent]} Sessions are added to ondeck's history, with secrets redacted.`
      : `ondeck is out of ${agent}'s settings.`
    return void invocation.print({ changed }, [...changed.map((path) => `Changed ${oneLine(path)}`), ending].join('\n'))
  },
}
