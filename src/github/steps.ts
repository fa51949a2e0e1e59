import type { Observation } from './facts.ts'
import type { Gap } from './notices.ts'
import type { Move } from './subject-rows.ts'
import type { ListingName } from './targets.ts'

/** Asks for one reference. A 'trace' asks REST, which alone tells where an issue was transferred to. */
export interface Lookup {
  kind: 'lookup' | 'trace'
  ref: string
  /** Its update time as stored before asking; empty if there is none. */
  known: string
  /** Already found missing, so there is no transfer to trace. */
  missing: boolean
  /** Also ask for its checks, reviews, comments and boards. */
  signals: boolean
  /** GitHub's time at the last look-up. */
  cursor?: string
  etag?: string
}

/** Asks for one page of a repository's listing, or of an owner's repositories to find those whose listing has news. */
export interface Page {
  kind: 'page'
  list: ListingName
  scope: string
  /** Changes before this are not needed. Null asks for what is open instead. */
  floor: string | null
  category?: string
  after?: string
  etag?: string
}

/** Plain data, because a sweep that runs out of requests stores its steps for the next one. */
export type Step = Lookup | Page

export interface StepResult {
  observations?: Observation[]
  moves?: Move[]
  next?: Step[]
  gaps?: Gap[]
  etag?: string
  /** Why this step alone has no answer. */
  failure?: string
}

/** With no hand-off, releases and discussions are not shown; the ideas inbox is. */
export const isUnwanted = ({ floor, list, category }: Page): boolean =>
  floor === null && (list === 'releases' || (list === 'discussions' && !category))

/** The step that reads the same listing in one of an owner's repositories. */
export const pageInRepository = ({ list, floor }: Page, scope: string): Page => ({ kind: 'page', list, scope, floor })
