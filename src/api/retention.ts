import { OndeckError } from '../errors.ts'

/** Reads `ONDECK_HISTORY_RETENTION_DAYS`. A value that is not understood must not be taken for any number of days. */
export function retentionDays(setting: string | number | undefined): number {
  const text = String(setting ?? '').trim() || '30'
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text)
  throw new OndeckError(
    'unavailable',
    `ONDECK_HISTORY_RETENTION_DAYS is "${text}". Set it to a number of days, or to 0 for ever.`,
  )
}
