import type { Agent } from './agent.ts'
import { aider } from './aider/agent.ts'
import { claude } from './claude/agent.ts'
import { cline } from './cline/agent.ts'
import { codex } from './codex/agent.ts'
import { copilot } from './copilot/agent.ts'
import { cursor } from './cursor/agent.ts'
import { gemini } from './gemini/agent.ts'
import { opencode } from './opencode/agent.ts'
import { pi } from './pi/agent.ts'

/** Every agent, in the order in which a log is offered to them. Claude Code's records are the least distinct. */
export const AGENTS: Agent[] = [codex, gemini, opencode, copilot, cursor, pi, cline, aider, claude]

/** The word by which a user names an agent. */
export const nameOf = (agent: Agent): string => agent.format.source

export const agentNamed = (name: string): Agent | undefined => AGENTS.find((agent) => nameOf(agent) === name)
