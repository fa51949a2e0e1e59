import { ACCESS_FORMAT_2 } from '../access/schema.ts'
import { DELTA_TABLES } from '../github/schema.ts'

/** The store's format, one entry a version. A released entry is never edited: add the next one. */
export const STORE_MIGRATIONS: readonly string[] = [
  `CREATE TABLE projects (
    project TEXT PRIMARY KEY,
    settings TEXT NOT NULL,
    handoff TEXT,
    triaged_at TEXT,
    active_at TEXT NOT NULL,
    version INTEGER NOT NULL
  );
  CREATE TABLE handoffs (
    id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    source TEXT NOT NULL,
    at TEXT NOT NULL,
    content TEXT NOT NULL,
    refs TEXT NOT NULL,
    notices TEXT NOT NULL,
    sources TEXT NOT NULL
  );
  CREATE INDEX handoffs_by_time ON handoffs (project, at);
  CREATE TABLE items (
    handoff TEXT NOT NULL,
    part INTEGER NOT NULL,
    items TEXT NOT NULL,
    PRIMARY KEY (handoff, part)
  );
  CREATE TABLE carried (
    project TEXT NOT NULL,
    key TEXT NOT NULL,
    since TEXT NOT NULL,
    renewed TEXT,
    PRIMARY KEY (project, key)
  );
  CREATE TABLE revisions (
    id TEXT PRIMARY KEY,
    handoff TEXT NOT NULL,
    position INTEGER NOT NULL,
    request TEXT NOT NULL,
    revision TEXT NOT NULL
  );
  CREATE INDEX revisions_in_order ON revisions (handoff, position);
  CREATE TABLE runs (
    handoff TEXT PRIMARY KEY,
    id TEXT NOT NULL,
    at TEXT NOT NULL,
    deadline TEXT NOT NULL,
    error TEXT
  );
  CREATE TABLE tokens (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    scope TEXT NOT NULL,
    hash TEXT NOT NULL,
    created_at TEXT NOT NULL
  );
  CREATE TABLE pairings (hash TEXT PRIMARY KEY, name TEXT NOT NULL, expires_at TEXT NOT NULL);
  CREATE TABLE marks (name TEXT PRIMARY KEY, value TEXT NOT NULL);
  ${DELTA_TABLES}`,
  `${ACCESS_FORMAT_2}`,
]
