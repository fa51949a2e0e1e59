/** What each checkout last found to have happened since its hand-off. Clients work it out again, so it is not exported. */
import type { Sql } from '../../storage/sql.ts'
import { readState, writeState } from '../../storage/state.ts'
import type { SinceReport } from '../snapshot.ts'

const MOST_REPORTS = 8

export const sinceKey = (project: string): string => `since:${project}`

export const loadSinceReports = (sql: Sql, project: string): SinceReport[] => readState(sql, sinceKey(project)) ?? []

/** The reports with this one in place of its checkout's last; undefined if it says nothing new. */
export function withReport(reports: SinceReport[], report: SinceReport): SinceReport[] | undefined {
  const last = reports.find(({ checkout }) => checkout === report.checkout)
  const isEmpty = report.commits === 0 && report.sessions.length === 0
  if (isEmpty ? !last : JSON.stringify(last) === JSON.stringify(report)) return undefined
  return [...(isEmpty ? [] : [report]), ...reports.filter((other) => other !== last)].slice(0, MOST_REPORTS)
}

/** Whether the reports that differ are of checkouts that had unfinished sessions before, and still have. */
export function onlyMovesSessions(before: SinceReport[], after: SinceReport[]): boolean {
  const outline = (reports: SinceReport[]): string =>
    reports
      .map(({ checkout, handoff, commits, sessions }) =>
        JSON.stringify([checkout, handoff, sessions.length > 0 || commits]),
      )
      .sort()
      .join()
  return outline(before) === outline(after)
}

export function saveSinceReports(sql: Sql, project: string, reports: SinceReport[]): void {
  writeState(sql, sinceKey(project), reports)
}
