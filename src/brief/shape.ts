/**
 * The brief's shape, written once. Light code imports its types from `types.ts`, and so never loads zod.
 * Each shape is a function, since only OpenAPI and MCP need it built.
 */
import * as z from 'zod/mini'
import { SIGNALS } from './signals.ts'

const maybe = () => z.optional(z.string())
const orNull = () => z.nullable(z.string())
const flag = () => z.optional(z.literal(true))

export const reference = () =>
  z.object({
    ref: z.string(),
    state: z.enum(['open', 'closed', 'merged', 'unknown']),
    signals: z.array(z.enum(SIGNALS)),
    title: maybe(),
    url: maybe(),
    closed_at: maybe(),
    commented_at: maybe(),
    /** Its Status on a project board. */
    board: maybe(),
    /** Already closed when the item was written, so never the cause of a strike. */
    background: z.optional(z.boolean()),
  })

export const change = () =>
  z.union([
    z.object({ op: z.literal('note'), item: z.string(), text: z.string() }),
    z.object({ op: z.literal('move'), item: z.string(), position: z.int(), reason: z.string() }),
    /** `keep` answers the cue `check`: work remains. */
    z.object({ op: z.enum(['strike', 'restore', 'keep']), item: z.string(), reason: z.string() }),
    z.object({ op: z.literal('snooze'), item: z.string(), until: z.string(), reason: z.string() }),
    z.object({ op: z.literal('add'), item: z.string(), text: z.string(), reason: z.string() }),
    /** Takes a section of the hand-off onto the list, or off it. */
    z.object({ op: z.literal('section'), section: z.string(), on: z.boolean(), reason: z.string() }),
  ])

export const revision = () =>
  z.object({
    summary: z.string(),
    author: z.string(),
    at: z.string(),
    /** False for an edit, which never makes a list final. */
    judgment: z.boolean(),
    changes: z.array(change()),
  })

const span = () =>
  z.union([
    z.string(),
    z.object({ text: z.string(), bold: flag(), italic: flag(), code: flag(), strike: flag(), href: maybe() }),
  ])

export const item = () =>
  z.object({
    id: z.string(),
    /** The number that selects it. It stays the same for as long as the hand-off stands. Null for an aside. */
    position: z.nullable(z.int()),
    /** The heading that it is shown under. */
    group: z.string(),
    /** The heading that it was written under, where a move took it to another. */
    moved_from: maybe(),
    /** Its number as the hand-off wrote it. */
    number: orNull(),
    checked: z.nullable(z.boolean()),
    prose: z.boolean(),
    /** A note that stands inside the list. It is not open work, whatever `state` says. */
    aside: flag(),
    text: z.string(),
    lines: z.array(z.object({ depth: z.int(), marker: maybe(), pre: flag(), spans: z.array(span()) })),
    /** `done`: the hand-off says so. `struck`: GitHub or a revision does. */
    state: z.enum(['open', 'done', 'struck']),
    carried_since: z.string(),
    refs: z.array(reference()),
    /** Why GitHub's state struck it. */
    reason: maybe(),
    /** When it was struck: the time of the edit, or of the last reference to close. */
    struck_at: maybe(),
    /** `ready`: what it waited for has happened. `check`: something closed, and a person must say what is left. */
    cue: z.nullable(z.enum(['ready', 'check'])),
    cue_reason: maybe(),
    /** Its preconditions that are still open. */
    waiting_on: z.array(z.string()),
    /** Null again once that time has come. */
    snoozed_until: orNull(),
    /** A day (`2027-01-31`) by which its text says that it is due. */
    deadline: z.optional(z.object({ date: z.string(), state: z.enum(['later', 'near', 'past']) })),
    /** What revisions did to it. `text` is the note or the reason, and is empty where none was given. */
    notes: z.array(
      z.object({
        op: z.enum(['note', 'move', 'strike', 'restore', 'keep', 'snooze', 'add']),
        text: z.string(),
        author: z.string(),
      }),
    ),
  })

export const news = () =>
  z.object({
    ref: z.string(),
    event: z.enum(['opened', 'closed', 'merged', 'released']),
    title: z.string(),
    url: z.string(),
    at: z.string(),
  })

export const judgment = () =>
  z.object({
    state: z.enum(['none', 'running', 'overdue', 'failed', 'revised', 'no_changes']),
    at: orNull(),
    error: orNull(),
    /** A carried reference changed after the judgment. */
    outdated: z.boolean(),
    /** Stands for the carried references as they are now. A revision that quotes it covers just that state. */
    basis: z.string(),
  })

export const freshness = () =>
  z.object({
    provisional: z.boolean(),
    handoff: z.nullable(
      z.object({
        id: z.string(),
        source: z.string(),
        at: z.string(),
        branch: orNull(),
        /** The client's opaque id of the checkout that wrote it. */
        checkout: orNull(),
        /** Set where nobody wrote a hand-off, and the list is a session's open to-dos or only added items. */
        stand_in: z.optional(z.enum(['todos', 'added'])),
        /** More than three days old. */
        old: z.boolean(),
        /** No longer current: a newer hand-off replaced it, or it was dismissed. */
        superseded: z.boolean(),
      }),
    ),
    delta: z.object({ state: z.enum(['warm', 'stale', 'cold']), at: orNull(), error: orNull() }),
    judgment: judgment(),
    /** Why this list did not come from the store, and what is shown in its place. */
    fallback: maybe(),
  })

/** Another checkout's current list. `open` counts its open items. */
export const otherList = () =>
  z.object({ handoff: z.string(), branch: orNull(), checkout: orNull(), open: z.int(), at: z.string() })

/** What happened after the hand-off: how many commits, and the sessions that did not wrap up, the newest first. */
export const since = () =>
  z.object({
    commits: z.int(),
    sessions: z.array(z.object({ session_id: z.string(), at: z.string(), last_answer: orNull(), resume: orNull() })),
  })

export const brief = () =>
  z.object({
    project: z.string(),
    version: z.int(),
    /** Made-up work that shows what ondeck does. */
    example: flag(),
    freshness: freshness(),
    items: z.array(item()),
    others: z.array(otherList()),
    since: since(),
    /**
     * Items that were open on the hand-off `handoff`, and that this one does not carry.
     * `text` is the first line, and `note` what was noted on it, the latest first.
     */
    left_out: z.array(z.object({ handoff: z.string(), text: z.string(), note: z.optional(z.string()) })),
    /** How many parts of the hand-off are not on the list, and how many of those may hold work. */
    rest: z.object({ parts: z.int(), may_hold_work: z.int() }),
    /** With no hand-off: the open pull requests and assigned issues. */
    new: z.array(news()),
    ideas: z.nullable(
      z.object({
        count: z.int(),
        threads: z.array(z.object({ title: z.string(), url: z.string(), createdAt: z.string() })),
      }),
    ),
    /** Open references that the previous hand-off carried and this one does not mention. */
    dropped: z.array(reference()),
    notices: z.array(z.string()),
    revisions: z.array(revision()),
  })

/** One project at a glance. The counts are of open items, over all its current lists. */
export const projectSummary = () =>
  z.object({
    project: z.string(),
    example: flag(),
    /** When its newest current hand-off was written. */
    at: orNull(),
    /** The first line of that list's first item that is open and not snoozed. */
    top: orNull(),
    /** Snoozed items are counted apart. */
    open: z.int(),
    snoozed: z.int(),
    /** The first lines of the items that became ready. */
    ready: z.array(z.string()),
    check: z.int(),
    /** The first lines of the items whose deadline is near or past. */
    due: z.array(z.string()),
    /** References, by their full names. */
    ci_failed: z.array(z.string()),
    changes_requested: z.array(z.string()),
    /** The parallel lists beside the newest. */
    others: z.array(otherList()),
    /** Sessions running now. History knows them and the store does not: see `withRunning`. */
    running: z.optional(z.int()),
  })

const place = () => ({ source: z.string(), heading: z.string(), path: z.array(z.string()) })

/** All of a hand-off that is not on its list. */
export const rest = () =>
  z.object({
    project: z.string(),
    handoff: orNull(),
    /** As written. Those that may hold work come first. */
    parts: z.array(z.object({ ...place(), markdown: z.string(), may_hold_work: z.boolean() })),
    /** Why each section was taken onto the list, or left. */
    sections: z.array(z.object({ ...place(), taken: z.boolean(), reasons: z.array(z.string()) })),
  })
