import { AGENTS } from '../../agents/agents.ts'
import type { Format } from '../../agents/format.ts'

/** Every agent's transcript format, in the order in which a log's first record is offered to them. */
export const AGENT_FORMATS: Format[] = AGENTS.map(({ format }) => format)
