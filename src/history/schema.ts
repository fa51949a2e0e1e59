import { INDEX_TABLES } from './search/word-index.ts'

/** The history database, one entry a format version. Entries are only ever added. */
export const HISTORY_MIGRATIONS: readonly string[] = [
  `CREATE TABLE sessions (
     number      INTEGER PRIMARY KEY AUTOINCREMENT,
     id          TEXT NOT NULL UNIQUE,
     state       TEXT NOT NULL,
     name        TEXT NOT NULL,
     project     TEXT,
     source      TEXT NOT NULL,
     created_at  INTEGER NOT NULL,
     received_at INTEGER NOT NULL,
     live_until  INTEGER NOT NULL,
     bytes       INTEGER NOT NULL,
     skipped     INTEGER NOT NULL,
     mark        TEXT NOT NULL,
     stamp       TEXT NOT NULL
   );

   -- Where each way of writing goes on. Apart from sessions, whose rows every search reads.
   CREATE TABLE bookmarks (
     session INTEGER NOT NULL,
     writer  TEXT NOT NULL,
     value   TEXT NOT NULL,
     PRIMARY KEY (session, writer)
   );

   -- A passage's id is its session's number, shifted left by 20 bits, plus its place in the session.
   -- The body is a Zstandard frame: the passage's own bytes, then the first words of the next one.
   CREATE TABLE passages (
     id    INTEGER PRIMARY KEY,
     start INTEGER NOT NULL,
     bytes INTEGER NOT NULL,
     body  BLOB NOT NULL
   );
   CREATE INDEX passages_by_start ON passages (id >> 20, start);

   CREATE VIRTUAL TABLE words USING fts5(
     text, content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
   );
   -- Wide merges rewrite the index half as often as the default does, and the hash holds a whole batch.
   -- The retention sweep decides when removed passages are merged away.
   INSERT INTO words (words, rank) VALUES
     ('automerge', 16), ('usermerge', 16), ('crisismerge', 32), ('hashsize', 8000000), ('deletemerge', 0);`,

  `ALTER TABLE sessions ADD COLUMN parent TEXT;
   ALTER TABLE sessions ADD COLUMN cwd TEXT;
   ALTER TABLE sessions ADD COLUMN branch TEXT;
   ALTER TABLE sessions ADD COLUMN agent_id TEXT;
   ALTER TABLE sessions ADD COLUMN last_answer TEXT;
   ALTER TABLE sessions ADD COLUMN last_turn_at INTEGER;
   ALTER TABLE sessions ADD COLUMN wrapped_up INTEGER NOT NULL DEFAULT 0;
   ALTER TABLE sessions ADD COLUMN todos TEXT NOT NULL DEFAULT '[]';
   ALTER TABLE sessions ADD COLUMN rewrites INTEGER NOT NULL DEFAULT 0;
   ALTER TABLE sessions ADD COLUMN rules INTEGER NOT NULL DEFAULT 0;
   UPDATE sessions SET parent = substr(id, 1, instr(id, '~') - 1) WHERE instr(id, '~') > 1;
   CREATE INDEX sessions_by_parent ON sessions (parent) WHERE parent IS NOT NULL;
   CREATE INDEX sessions_by_rules ON sessions (rules);
   CREATE INDEX live_sessions ON sessions (live_until) WHERE live_until > 0;

   -- One bookmark for each session. Where there were two, that of appends stays: a file can be read again.
   ALTER TABLE bookmarks RENAME TO bookmarks_by_writer;
   CREATE TABLE bookmarks (session INTEGER PRIMARY KEY, value TEXT NOT NULL);
   INSERT OR IGNORE INTO bookmarks SELECT session, value FROM bookmarks_by_writer ORDER BY writer;
   DROP TABLE bookmarks_by_writer;

   -- The frame of a passage now ends with this many bytes of JSON: where its turns start.
   ALTER TABLE passages ADD COLUMN turn_bytes INTEGER NOT NULL DEFAULT 0;
   -- A letter for each of those turns, so that a request and its answer are found without unpacking passages.
   ALTER TABLE passages ADD COLUMN roles TEXT NOT NULL DEFAULT '';
   -- It cost a written row for each passage. A place is found by halving the session's ids.
   DROP INDEX passages_by_start;

   -- Work that was begun, and that the sweeps go on with.
   CREATE TABLE chores (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

   -- The index "words" serves the passages of format 1 until all of them are in this one.
   ${INDEX_TABLES}`,
]
