/** The types of `shape.ts`, which says what each field means. */
import type { output } from 'zod/mini'
import type * as shape from './shape.ts'

export { SIGNALS, type Signal } from './signals.ts'

export type Brief = output<typeof shape.brief>
export type Change = output<typeof shape.change>
export type Freshness = output<typeof shape.freshness>
export type Item = output<typeof shape.item>
export type Judgment = output<typeof shape.judgment>
export type News = output<typeof shape.news>
export type OtherList = output<typeof shape.otherList>
export type ProjectSummary = output<typeof shape.projectSummary>
export type Reference = output<typeof shape.reference>
export type Rest = output<typeof shape.rest>
export type Revision = output<typeof shape.revision>
export type Since = output<typeof shape.since>

/** A change to one item, as all are but `section`. */
export type ItemChange = Exclude<Change, { op: 'section' }>
