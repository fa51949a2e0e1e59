/**
 * The GitHub delta. A Durable Object counts an index entry as a row written, so subjects are found by ranges of
 * their key, and the times of reading, which change with every sweep, share one row.
 * This text is part of the store's first migration, so it is never edited.
 */
export const DELTA_TABLES: string = `
CREATE TABLE delta_subjects (ref TEXT PRIMARY KEY, head TEXT, facts TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX delta_subjects_by_head ON delta_subjects (head) WHERE head IS NOT NULL;
CREATE TABLE delta_moves (name TEXT PRIMARY KEY, target TEXT NOT NULL, at TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE delta_projects (project TEXT PRIMARY KEY, progress TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE delta_sweeps (id INTEGER PRIMARY KEY, latest INTEGER NOT NULL);
CREATE TABLE delta_waits (credential TEXT PRIMARY KEY, until INTEGER NOT NULL) WITHOUT ROWID;
`
