import { messageOf } from '../errors.ts'

/** SQLite's own sentences for its result codes. Deno and Cloudflare pass on the sentence, and not the code. */
const SENTENCES = {
  full: ['database or disk is full'],
  unwritable: ['attempt to write a readonly database', 'unable to open database file', 'disk I/O error'],
  damaged: [
    'database disk image is malformed',
    'file is not a database',
    'malformed database schema',
    'fts5: corruption',
  ],
  busy: ['database is locked'],
}

export type SqliteFault = keyof typeof SENTENCES

/** What kind of fault an error from SQLite is. Undefined for one that is no fault of the storage, such as bad SQL. */
export function sqliteFault(error: unknown): SqliteFault | undefined {
  const message = messageOf(error)
  const kinds = Object.keys(SENTENCES) as SqliteFault[]
  return kinds.find((kind) => SENTENCES[kind].some((sentence) => message.includes(sentence)))
}
