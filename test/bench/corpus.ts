import { closeSync, mkdirSync, openSync, readdirSync, readFileSync, writeSync } from 'node:fs'
import { join } from 'node:path'

const MODULES = join(import.meta.dirname, '../../node_modules')
const LARGEST_SESSION = 30e6

/** Seeded text: stretches of the source and docs in `node_modules`. */
export interface TextSource {
  random(): number
  /** Whole lines, of about this many characters at most. */
  stretch(length: number): string
}

export function createTextSource(seed: number): TextSource {
  let state = seed
  function random(): number {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return state / 2 ** 32
  }
  const paths = readdirSync(MODULES, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && /\.(?:[cm]?js|ts|md)$/.test(entry.name) && !entry.name.includes('.min.'))
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()

  // A file is read through to its end, so that each byte of the modules is as likely as any other.
  let text = ''
  let at = 0
  function stretch(length: number): string {
    while (at >= text.length) {
      text = readFileSync(paths[Math.floor(random() * paths.length)] ?? '', 'utf8').replace(/sourceMappingURL=.*/g, '')
      at = 0
    }
    const most = text.slice(at, at + length)
    const taken = most.slice(0, most.lastIndexOf('\n') + 1 || length)
    at += taken.length
    return taken.toWellFormed()
  }
  return { random, stretch }
}

/** Writes a Claude Code transcript whose text has about this many characters, and gives that text. */
export function writeTranscript(
  source: TextSource,
  path: string,
  length: number,
  onText: (text: string) => void,
): void {
  const file = openSync(path, 'w')
  const hex = (): string => Math.floor(source.random() * 2 ** 32).toString(16)
  const sessionId = hex()
  const timestamp = new Date(Date.UTC(2026, 0, 1) + source.random() * 3e10).toISOString()
  for (let written = 0, turn = 0; written < length; turn++) {
    const kind = turn % 4
    const text = source.stretch(Math.min(length - written + 80, [300, 1200, 600, 12_000][kind] ?? 0))
    const content = [
      text,
      [{ type: 'text', text }],
      [{ type: 'tool_use', id: `toolu_${turn}`, name: 'Bash', input: { command: text } }],
      [{ type: 'tool_result', tool_use_id: `toolu_${turn - 1}`, content: text }],
    ][kind]
    const type = kind === 1 || kind === 2 ? 'assistant' : 'user'
    const envelope = { parentUuid: hex(), cwd: '/home/dana/web', sessionId, version: '2.1.0', gitBranch: 'main' }
    const record = { ...envelope, type, message: { role: type, content }, uuid: `${hex()}-${hex()}`, timestamp }
    writeSync(file, `${JSON.stringify(record)}\n`)
    onText(text)
    written += text.length
  }
  closeSync(file)
}

/** Writes transcripts of long-tailed sizes (median 100 kB, up to 30 MB), and gives each one's text in turn. */
export function* writeCorpus(source: TextSource, folder: string, bytes: number): Generator<string> {
  mkdirSync(folder, { recursive: true })
  for (let left = bytes, count = 0; left > 0; count++) {
    const normal = Math.sqrt(-2 * Math.log(1 - source.random())) * Math.cos(2 * Math.PI * source.random())
    const length = count ? 100e3 * Math.exp(1.6 * normal) : bytes / 10
    const parts: string[] = []
    writeTranscript(source, join(folder, `${count}.jsonl`), Math.min(length, left, LARGEST_SESSION), (text) =>
      parts.push(text),
    )
    const text = parts.join('\n')
    left -= Buffer.byteLength(text)
    yield text
  }
}
