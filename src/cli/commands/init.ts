import { existsSync } from 'node:fs'
import { relative } from 'node:path'
import type { Agent, Setup, SetupTarget } from '../../agents/agent.ts'
import { AGENTS, nameOf } from '../../agents/agents.ts'
import { isInside } from '../../client/checkout.ts'
import { applySetup, type Installation } from '../../client/setup/install.ts'
import { findProgram, launcher } from '../../client/setup/launcher.ts'
import { thisMachine } from '../../client/setup/machine.ts'
import { OndeckError, toOndeckError } from '../../errors.ts'
import { detach } from '../../system/processes.ts'
import { complain } from '../../system/streams.ts'
import { oneLine, type Style } from '../../text/terminal.ts'
import { wrap } from '../../text/wrap.ts'
import { type Command, type Invocation, UsageError } from '../command.ts'

type Installable = Agent & { setup: Setup }

const INSTALLABLE = AGENTS.filter((agent): agent is Installable => agent.setup !== undefined).sort((a, b) =>
  nameOf(a).localeCompare(nameOf(b)),
)
const NAMES = INSTALLABLE.map(nameOf).join(', ')

function namedAgent(name: string): Installable {
  const agent = INSTALLABLE.find((candidate) => nameOf(candidate) === name.toLowerCase())
  if (agent) return agent
  const readOnly = AGENTS.find((candidate) => nameOf(candidate) === name.toLowerCase())
  if (readOnly) throw new UsageError(`${readOnly.title} needs no set-up: \`ondeck session upload\` reads its logs.`)
  throw new UsageError(`"${name}" is not an agent that ondeck sets up. There are ${NAMES}.`)
}

function chosenAgents({ args, flags }: Invocation, { machine }: SetupTarget): Installable[] {
  if (args.length) return [...new Set(args.map(namedAgent))]
  if (flags.remove) return INSTALLABLE
  const found = INSTALLABLE.filter(({ setup }) => findProgram(setup.program) || existsSync(setup.folder(machine)))
  if (found.length) return found
  throw new OndeckError('not_found', `No coding agent was found on this machine. Name one to set it up: ${NAMES}.`)
}

/** A file under the working folder is named from there. */
const shortPath = (path: string): string => oneLine(isInside(process.cwd(), path) ? relative('', path) : path)

function reportOf(
  { title, setup }: Installable,
  { changed, kept }: Installation,
  install: boolean,
  style: Style,
): string {
  return [
    install ? wrap('', [{ text: `${title} ${setup.next}` }], style) : `ondeck is out of ${title}'s settings.`,
    ...changed.map((path) => `  ${existsSync(path) ? 'Wrote' : 'Removed'} ${shortPath(path)}`),
    ...kept.map((path) => `  Kept your own ${shortPath(path)}`),
  ].join('\n')
}

export const command: Command = {
  usage: '[AGENT…]',
  description: `Install ondeck's hooks, MCP server and wrap-up command in coding agents: ${NAMES}. With no name, in every one on this machine. Your other settings stay.`,
  flags: {
    global: { description: 'For all projects, not only this one.' },
    remove: { description: 'Take them out again.' },
  },
  async run(invocation) {
    const { args, flags, style } = invocation
    const install = !flags.remove
    const root = flags.global ? undefined : invocation.checkout().root
    const target: SetupTarget = { machine: thisMachine(), root, launch: launcher() }
    const agents = chosenAgents(invocation, target)

    const changed: string[] = []
    const reports: string[] = []
    let failures = 0
    for (const agent of agents) {
      try {
        const installation = applySetup(agent.setup, target, install)
        changed.push(...installation.changed)
        if (install || args.length || installation.changed.length) {
          reports.push(reportOf(agent, installation, install, style))
        }
      } catch (error) {
        if (agents.length === 1) throw error
        complain(`${agent.title}: ${toOndeckError(error).message}`)
        failures++
      }
    }

    if (install && reports.length) {
      detach(['session', 'upload', '--quiet'])
      const whose = root ? "This project's sessions" : 'The sessions of each project that you open'
      const text = `${whose}, earlier ones too, are added to ondeck's history, with secrets redacted.`
      reports.push(wrap('', [{ text }], style))
      if (root && target.launch.length > 1) {
        complain(
          "ondeck is not on PATH, so these files hold this machine's paths. Do not commit them, or install ondeck and run this again.",
        )
      }
    }
    invocation.print({ changed }, reports.join('\n') || 'Nothing was changed.')
    return failures ? 1 : 0
  },
}
