const STATUS = {
  invalid: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  gone: 410,
  too_large: 413,
  quota: 429,
  internal: 500,
  unavailable: 503,
  storage_full: 507,
} as const

export type ErrorCode = keyof typeof STATUS

/** The `error` member of a REST answer. It is also how an error crosses a process or Durable Object boundary. */
export interface ErrorBody {
  code: ErrorCode
  message: string
  [detail: string]: unknown
}

/**
 * A failure whose message says what happened and what to do.
 *
 * @example
 * throw new OndeckError('conflict', 'That hand-off was replaced. Read the brief again.', { handoff: current })
 */
export class OndeckError extends Error {
  readonly code: ErrorCode
  readonly details: Record<string, unknown>

  constructor(code: ErrorCode, message: string, details: Record<string, unknown> = {}) {
    super(message)
    this.code = code
    this.details = details
  }

  get status(): (typeof STATUS)[ErrorCode] {
    return STATUS[this.code] ?? 500
  }

  toJSON(): ErrorBody {
    return { code: this.code, message: this.message, ...this.details }
  }

  static fromJSON({ code, message, ...details }: ErrorBody): OndeckError {
    return new OndeckError(code, message, details)
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

/** Names the storage faults that a user can mend; anything else that is not ours is internal. */
export function toOndeckError(error: unknown): OndeckError {
  if (error instanceof OndeckError) return error
  const message = messageOf(error)
  if (/SQLITE_FULL|disk is full|ENOSPC|EDQUOT|exceeded allowed rows/i.test(message)) {
    return new OndeckError('storage_full', `The store is full (${message}). Nothing was removed. Free some space.`)
  }
  if (/readonly database|unable to open database|disk I\/O|EROFS|EACCES|ENOTDIR|EEXIST|EFBIG/i.test(message)) {
    return new OndeckError('unavailable', `The store cannot be written (${message}). Check its disk and permissions.`)
  }
  if (/not a database|disk image is malformed|database is locked/i.test(message)) {
    return new OndeckError('unavailable', `The store cannot be opened (${message}). It was left as it is.`)
  }
  return new OndeckError('internal', message)
}
