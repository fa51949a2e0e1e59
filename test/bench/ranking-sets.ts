import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'

/** Sessions, and queries whose right answers are known. Each set is searched in a store of its own. */
export interface RankingSet {
  name: string
  /** A folder of Claude Code transcripts. */
  sessions: string
  queries: { query: string; right: string[] }[]
}

interface Utterance {
  speaker: string
  text: string
}

const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'))

/** "1:56 pm on 8 May, 2023" */
function startOf(written: string): number {
  const [time, day] = written.split(' on ')
  return Date.parse(`${day?.replace(',', '')} ${time} UTC`)
}

function transcriptOf(id: string, utterances: Utterance[], user: string, start: number): string {
  const records = utterances.map(({ speaker, text }, index) => {
    const role = speaker === user ? 'user' : 'assistant'
    const message = { role, content: [{ type: 'text', text: `${speaker}: ${text}` }] }
    const timestamp = new Date(start + index * 1000).toISOString()
    return JSON.stringify({ type: role, sessionId: id, uuid: `${id}-${index}`, cwd: '/src/app', timestamp, message })
  })
  return `${records.join('\n')}\n`
}

/** One LoCoMo conversation: a transcript for each of its sessions, and its questions that have evidence. */
function locomoSet(path: string, scratch: string): RankingSet {
  const name = basename(path, '.json')
  const conversation = readJson(path)
  const sessions = join(scratch, 'locomo', name)
  const idOf = (session: number | string): string => `00000000-0000-4000-8000-${String(session).padStart(12, '0')}`
  mkdirSync(sessions, { recursive: true })
  for (let session = 1; conversation[`session_${session}`]; session++) {
    const start = startOf(conversation[`session_${session}_date_time`])
    const transcript = transcriptOf(idOf(session), conversation[`session_${session}`], conversation.speaker_a, start)
    writeFileSync(join(sessions, `${idOf(session)}.jsonl`), transcript)
  }
  const queries = (conversation.qa as { question: string; evidence?: string[] }[]).map(({ question, evidence }) => ({
    query: question,
    right: Array.from(String(evidence).matchAll(/D:?(\d+)/g), ([, session = '']) => idOf(session)),
  }))
  return { name, sessions, queries: queries.filter(({ right }) => right.length) }
}

/**
 * Reads a folder of either kind: `sessions/*.jsonl` beside a `queries.json` of `{query, session}`, or LoCoMo's
 * conversations, one JSON file each.
 */
export function readSets(folder: string, scratch: string): RankingSet[] {
  if (existsSync(join(folder, 'queries.json'))) {
    const given: { query: string; session: string }[] = readJson(join(folder, 'queries.json'))
    const queries = given.map(({ query, session }) => ({ query, right: [session] }))
    return [{ name: basename(folder), sessions: join(folder, 'sessions'), queries }]
  }
  const conversations = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) =>
    /^\d+\.json$/.test(basename(path)),
  )
  if (!conversations.length) throw new Error(`${folder} holds neither a queries.json nor LoCoMo's conversations.`)
  return conversations.sort().map((path) => locomoSet(join(folder, path), scratch))
}
