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
]
