import { claudePluginDialect } from './claude/hooks.ts'
import { copilotDialect } from './copilot/hooks.ts'
import { cursorDialect } from './cursor/hooks.ts'
import { geminiDialect } from './gemini/hooks.ts'
import { type Dialect, type Payload, type Surroundings, usualDialect } from './hook.ts'

/** Only an agent that departs from the usual dialect is listed. */
const DIALECTS: Dialect[] = [cursorDialect, copilotDialect, geminiDialect, claudePluginDialect]

/** The event tells the dialect, and not the command line, because several agents run Claude Code's hooks. */
export const dialectOf = (payload: Payload, surroundings: Surroundings): Dialect =>
  DIALECTS.find((dialect) => dialect.recognises(payload, surroundings)) ?? usualDialect
