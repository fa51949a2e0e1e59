import {
  lines,
  type SessionDetails,
  type Speaker,
  stringOf,
  TITLE_RANKS,
  type Todo,
  type ToolCall,
  type Transcript,
  valuesOf,
} from '../../agents/format.ts'
import { type Redact, redactName } from '../../redaction/redact.ts'
import { LIMITS } from '../limits.ts'
import { type LogTurn, logTextOf, type Role, type TurnHead } from '../turn-text.ts'
import type { SessionFacts } from '../types.ts'
import { isJudgePrompt, isOwnCall, withoutInput, withoutOwnOutput, wrapsUp } from './own-output.ts'

/** What must be remembered of the records so far. It holds none of their text. */
export interface TranscriptState {
  /** Fingerprints of the latest records, and of the calls to ondeck's own tools, separated by spaces. */
  seen: string
  nameRank: number
  dated: boolean
  skipped: number
  /** The time of the latest record. */
  time?: number
  /** The session's folder, redacted. */
  cwd?: string
  excluded?: boolean
}

export const NEW_TRANSCRIPT: TranscriptState = { seen: '', nameRank: 0, dated: false, skipped: 0 }

/** What stands in for a title while the user has typed no prompt. The first of each rank stays. */
const STAND_IN_RANKS = { answer: 0.25, command: 0.5 }
/** An agent's program writes these in the user's name: a tagged reminder, "[Request interrupted…]" or a caveat. */
const NOT_TYPED = /^\s*(?:<[a-z]|\[Request interrupted|Caveat: )/
/** Claude Code writes a slash command as tags: its name, a message that repeats the name, and its arguments. */
const COMMAND_MESSAGE = /<command-message>[^<]{0,200}<\/command-message>\s{0,40}/
const SLASH_COMMAND = /^<command-name>([^<]{1,100})<\/command-name>\s*(?:<command-args>(.*)<\/command-args>\s*)?$/s
const HANDOFF_FILE = /(?:hand-?off|hand-?over|next[-_]?(?:steps|session))[^\\/]{0,100}\.md$/i
const ABSOLUTE_PATH = /^(?:[\\/~]|[a-z]:[\\/])/i
const ID = /^\w[\w.:@-]{0,199}$/
const CALL_KEY_CHARS = 6
const TOOL_CHARS = 200
const TITLE_CHARS = 8192

/** The same as `toString(36)`, which is ten times slower for a number beyond 32 bits than for its two halves. */
function inBase36(number: number): string {
  const upper = Math.floor(number / 36 ** 5)
  const lower = (number - upper * 36 ** 5).toString(36)
  return upper ? upper.toString(36) + lower.padStart(5, '0') : lower
}

/** 52 bits from two multiplicative hashes. A digest would cost more than reading the record did. */
function fingerprint(id: string, text: string): string {
  let low = 0x811c9dc5
  let high = text.length
  for (const part of [id, text]) {
    for (let index = 0; index < part.length; index++) {
      const unit = part.charCodeAt(index)
      low = Math.imul(low ^ unit, 0x01000193)
      high = Math.imul(high + unit, 0x9e3779b1) ^ (high >>> 15)
    }
  }
  return inBase36((high >>> 12) * 2 ** 32 + (low >>> 0))
}

const ownCallKey = (callId: unknown): string => fingerprint('ondeck', stringOf(callId))

const callKey = (callId: unknown): string | undefined =>
  callId ? fingerprint('', stringOf(callId)).slice(-CALL_KEY_CHARS) : undefined

/** The command as the user typed it; empty if the prompt is anything else. */
function slashCommandIn(prompt: string): string {
  const [, name, given = ''] = SLASH_COMMAND.exec(prompt.replace(COMMAND_MESSAGE, '')) ?? []
  return name ? `${name} ${given}` : ''
}

const isPath = (path: string): boolean => path.length > 0 && path.length <= LIMITS.pathChars

function pathsOf(given: string[] | undefined, cwd: string | undefined): string[] | undefined {
  const absolute = (path: string): string =>
    cwd && !ABSOLUTE_PATH.test(path) ? `${cwd}/${path.replace(/^\.\//, '')}` : path
  const paths = [...new Set(given?.filter(isPath).map(absolute))].slice(0, LIMITS.filesOfCall)
  return paths.length ? paths : undefined
}

export interface TranscriptWriter extends Transcript {
  /** The turns, not yet redacted, and the facts that were found since the last call. */
  take(): { turns: LogTurn[]; facts: SessionFacts }
  state(): TranscriptState
}

/** Lays records out as the turns of a log. */
export function createTranscript(saved: TranscriptState, redact: Redact): TranscriptWriter {
  const seen = new Set(saved.seen.split(' ').filter(Boolean))
  const oldestFirst = seen.values()
  let { nameRank, dated, skipped, time, cwd, excluded } = saved
  let turns: LogTurn[] = []
  let facts: SessionFacts = {}

  const shortLine = (text: string): string => redactName(redact(text.slice(0, TITLE_CHARS)))

  function remember(key: string): void {
    seen.add(key)
    if (seen.size > LIMITS.rememberedRecords) seen.delete(oldestFirst.next().value ?? '')
  }

  /** Gives the text that was added, which is empty for a repeated record. */
  function addTurn(record: unknown, head: TurnHead & { role: Role }, said: string): string {
    const text = withoutOwnOutput(said).trimEnd()
    if (!text) return ''
    if (typeof record === 'string') {
      const key = fingerprint(record, text)
      if (seen.has(key)) return ''
      remember(key)
    }
    turns.push({ time, ...head, text: logTextOf(head.role, text) })
    return text
  }

  function name(rank: number, text: string): void {
    const displaces = rank > nameRank || (rank === nameRank && rank > TITLE_RANKS.prompt)
    if (!displaces || !text.trim()) return
    nameRank = rank
    facts.name = shortLine(text)
  }

  function say(speaker: Speaker, record: unknown, said: string): void {
    if (speaker === 'user' && nameRank < TITLE_RANKS.prompt && isJudgePrompt(said)) excluded = true
    const command = speaker === 'user' ? slashCommandIn(said) : ''
    const text = addTurn(record, { role: speaker }, command || said)
    if (nameRank >= TITLE_RANKS.prompt) return
    if (speaker === 'assistant') name(STAND_IN_RANKS.answer, text)
    if (speaker !== 'user') return
    if (command) name(STAND_IN_RANKS.command, text)
    else if (!NOT_TYPED.test(text)) name(TITLE_RANKS.prompt, text)
  }

  function toolCall(record: unknown, given: ToolCall): void {
    const isOwn = isOwnCall(given)
    const call = isOwn ? withoutInput(given) : given
    if (call.id && isOwn) remember(ownCallKey(call.id))
    const changes = pathsOf(call.changes, cwd)
    const head = { call: callKey(call.id), tool: call.name.slice(0, TOOL_CHARS), command: call.command || undefined }
    const files = { reads: pathsOf(call.reads, cwd), changes }
    if (!addTurn(record, { role: 'tool_call', ...head, ...files }, lines([call.name, valuesOf(call.input)]))) return
    if (wrapsUp(given)) facts.wrapped_up = true
    else if (changes) facts.wrapped_up = changes.some((path) => HANDOFF_FILE.test(path))
  }

  function changePlan({ id, text, done }: Partial<Todo>): void {
    facts.plan ??= { replace: false, todos: [] }
    facts.plan.todos.push({ id: id?.slice(0, LIMITS.idChars), text: text?.slice(0, TITLE_CHARS), done })
  }

  function describe(details: SessionDetails): void {
    const idIn = (value: unknown): string | undefined => (ID.test(stringOf(value)) ? stringOf(value) : undefined)
    if (!cwd && isPath(stringOf(details.cwd))) {
      cwd = redact(stringOf(details.cwd))
      facts.cwd = cwd
    }
    facts.branch = stringOf(details.branch) || facts.branch
    facts.agent_id ??= idIn(details.agentId)
    facts.parent ??= idIn(details.parent)
  }

  /** Plans and branches are given over and over, so only the last ones are redacted. */
  function redactedFacts({ plan, branch, ...rest }: SessionFacts): SessionFacts {
    const todos = plan?.todos.map((todo) => ({ ...todo, text: todo.text && shortLine(todo.text) })) ?? []
    return { ...rest, branch: branch && shortLine(branch), plan: plan && { ...plan, todos } }
  }

  return {
    say,
    toolCall,
    describe,
    toolResult(record, { callId, text, failed }) {
      if (callId && seen.has(ownCallKey(callId))) return
      addTurn(record, { role: 'tool_result', call: callKey(callId), failed: failed || undefined }, text)
    },
    print(text) {
      const last = turns.at(-1)
      if (last?.role === null) last.text += text
      else if (text) turns.push({ role: null, text })
    },
    plan(todos) {
      facts.plan = { replace: true, todos: [] }
      for (const todo of todos) changePlan(todo)
    },
    updatePlan: changePlan,
    title: (rank, text) => name(TITLE_RANKS[rank], stringOf(text)),
    at(given) {
      const parsed = typeof given === 'string' || typeof given === 'number' ? new Date(given).getTime() : 0
      if (!(parsed > 0)) return
      time = parsed
      if (!dated) facts.created_at = parsed
      dated = true
    },
    exclude() {
      excluded = true
    },
    skip: () => void skipped++,
    take() {
      for (const turn of turns) turn.text = turn.text.toWellFormed()
      const taken = excluded ? { turns: [], facts: {} } : { turns, facts: { ...redactedFacts(facts), skipped } }
      turns = []
      facts = {}
      return taken
    },
    state: () => ({ seen: [...seen].join(' '), nameRank, dated, skipped, time, cwd, excluded }),
  }
}
