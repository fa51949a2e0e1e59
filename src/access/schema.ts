/** What format 2 adds to the tokens. The defaults are what every earlier token and pairing could do. */
export const ACCESS_FORMAT_2 = `
  ALTER TABLE tokens ADD COLUMN projects TEXT;
  ALTER TABLE tokens ADD COLUMN history INTEGER NOT NULL DEFAULT 1;
  CREATE INDEX tokens_by_hash ON tokens (hash);
  ALTER TABLE pairings ADD COLUMN scope TEXT NOT NULL DEFAULT 'read';
  ALTER TABLE pairings ADD COLUMN token TEXT;
  ALTER TABLE pairings ADD COLUMN browser TEXT;`
