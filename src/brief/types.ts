/** The types of `shape.ts`, which says what each field means. */
import type { output } from 'zod/mini'
import type * as shape from './shape.ts'

export { SIGNALS, type Signal } from './signals.ts'

type TypeOf<Name extends keyof typeof shape> = output<ReturnType<(typeof shape)[Name]>>

export type Brief = TypeOf<'brief'>
export type Change = TypeOf<'change'>
export type Freshness = TypeOf<'freshness'>
export type Item = TypeOf<'item'>
export type Judgment = TypeOf<'judgment'>
export type News = TypeOf<'news'>
export type OtherList = TypeOf<'otherList'>
export type ProjectSummary = TypeOf<'projectSummary'>
export type Reference = TypeOf<'reference'>
export type Rest = TypeOf<'rest'>
export type Revision = TypeOf<'revision'>
export type Since = TypeOf<'since'>

/** A change to one item, as all are but `section`. */
export type ItemChange = Exclude<Change, { op: 'section' }>
