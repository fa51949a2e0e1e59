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
  // What SQL cannot do for a project of format 1, `intake/upgrade.ts` does when the project is first used.
  `CREATE TABLE texts (
    handoff TEXT NOT NULL,
    kind TEXT NOT NULL,
    part INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (handoff, kind, part)
  );
  INSERT INTO texts SELECT id, 'sources', 0, sources FROM handoffs;
  INSERT INTO texts SELECT handoff, 'items', part, items || char(10) FROM items;
  DROP TABLE items;

  ALTER TABLE handoffs RENAME TO handoffs_1;
  CREATE TABLE handoffs (
    id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    source TEXT NOT NULL,
    at TEXT NOT NULL,
    content TEXT NOT NULL,
    details TEXT NOT NULL
  );
  INSERT INTO handoffs
    SELECT id, project, source, at, content, '{"notices":' || notices || '}' FROM handoffs_1 ORDER BY rowid;
  DROP TABLE handoffs_1;
  CREATE INDEX handoffs_by_time ON handoffs (project, at);
  CREATE INDEX handoffs_by_content ON handoffs (content);

  ALTER TABLE projects RENAME COLUMN handoff TO lists;
  UPDATE projects SET lists = CASE WHEN lists IS NULL THEN '[]' ELSE '["' || lists || '"]' END;
  ALTER TABLE projects ADD COLUMN corrections TEXT NOT NULL DEFAULT '[]';
  UPDATE projects SET settings = '{"example":true}' WHERE project = 'example'
    AND lists IN (SELECT '["' || id || '"]' FROM handoffs WHERE source = 'the example hand-off');
  ALTER TABLE projects ADD COLUMN upgraded TEXT NOT NULL DEFAULT '';

  ALTER TABLE runs ADD COLUMN judge TEXT;
  DELETE FROM marks WHERE name LIKE 'built:%';
  INSERT INTO marks SELECT 'names_without_host', 'true' FROM projects LIMIT 1;
  ${ACCESS_FORMAT_2}`,
]
