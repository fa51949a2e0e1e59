/**
 * What every rule has in common.
 *
 * A log arrives in appends that may end anywhere, and what has arrived is stored at once, redacted. The stored end is
 * redacted again together with the next append. So a rule keeps whatever names a secret (`ghp_`, `PASSWORD=`), and
 * accepts the marker in place of the secret's start.
 */

/** Start and end, as UTF-16 indexes. */
export type TextSpan = [number, number]

/** Finds secrets in a text without escape codes. */
export type FindSecrets = (text: string) => TextSpan[]

export interface Rule {
  /** The rule is tried wherever one of these texts stands, in upper or lower case. */
  leads: string[]
  /**
   * Adds the secrets that belong to the lead at `at`. To keep the time linear, it reads only a bounded way beyond the
   * index that it returns.
   *
   * @returns Leads before this index are passed over.
   */
  find(text: string, at: number, spans: TextSpan[], lead: string): number
}

export const raw = String.raw
/** The marker, in a pattern. */
export const MARKED = raw`\[REDACTED\]`

/** The words of texts that separate them by spaces. */
export const words = (...lists: string[]): string[] => lists.join(' ').split(' ')

/** A pattern for any of these texts. */
export const either = (texts: string[]): string =>
  `(?:${texts.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|')})`

export const sticky = (source: string, flags = ''): RegExp => new RegExp(source, `${flags}y`)

/** Where a sticky pattern's match at `at` ends, or -1. */
export function endOf(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at
  return pattern.test(text) ? pattern.lastIndex : -1
}

export const matchesAt = (pattern: RegExp, text: string, at: number): boolean => endOf(pattern, text, at) >= 0

/** The first group of a sticky pattern's match at `at`, or nothing. */
export function groupAt(pattern: RegExp, text: string, at: number): string {
  pattern.lastIndex = at
  return pattern.exec(text)?.[1] ?? ''
}

/** What stands on the same line before `at`, up to `limit` characters. */
export function lineBefore(text: string, at: number, limit: number): string {
  const before = text.slice(Math.max(0, at - limit), at)
  return before.slice(before.lastIndexOf('\n') + 1)
}
