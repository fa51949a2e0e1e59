const KIB = 1024
const MIB = 1024 * KIB

export const LIMITS = {
  queryChars: 1000,
  queryTerms: 64,
  hits: 200,
  listed: 1000,
  windowBytes: 4 * MIB,
  idChars: 200,
  sessionBytes: 4096 * MIB,
  /** Of one transcript record that the CLI reads, and of a compressed log once unpacked. */
  recordBytes: 256 * MIB,
  /** Of a transcript record that one append begins and a later one finishes. */
  heldBytes: 4 * MIB,
  /** The same as an export spells it. With a record's text, that fits a request of 8 MiB. */
  heldExportBytes: 6.5 * MIB,
  /** How many records back a repeated record is recognised. */
  rememberedRecords: 4096,
  /** Of one upload call. JSON spends at most six bytes on a character, so this fits a request of 8 MiB. */
  batchChars: 1_250_000,
  batchSessions: 500,
  statusIds: 5000,
  /** Passages that one call of the retention sweep removes. */
  sweepPassages: 2000,
  /** Steps of rewriting the index that one call to forget takes, where rows are metered. */
  meteredEraseSteps: 8,
  /** Passages that the upgrade redacts as one text, and as a rule all that one call of it reads. */
  upgradePassages: 200,
  /** The shortest start of its id by which a session is forgotten. */
  forgottenPrefixChars: 4,
  /** Sessions that did not wrap up, in one answer. */
  recentSessions: 10,
  todos: 50,
  filesOfCall: 100,
  pathChars: 1000,
  /** A live session that receives nothing for this long is archived. */
  silenceMs: 10 * 60_000,
} as const
