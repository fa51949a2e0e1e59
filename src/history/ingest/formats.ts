import { claude } from '../../agents/claude/transcript.ts'
import { codex } from '../../agents/codex/transcript.ts'
import type { Format } from '../../agents/format.ts'
import { gemini } from '../../agents/gemini/transcript.ts'

/** Every agent's transcript format, in the order in which a log's first record is offered to them. */
export const AGENT_FORMATS: Format[] = [codex, gemini, claude]
