const STATUS = {
  invalid: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  gone: 410,
  too_large: 413,
  internal: 500,
  unavailable: 503,
  quota: 503,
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

/** What the system's error codes mean for a user. */
const DISK_FAULTS: Record<string, [ErrorCode, string]> = {
  ENOSPC: ['storage_full', 'the disk is full. Nothing was removed. Free some space'],
  EDQUOT: ['storage_full', 'your disk quota is used up. Nothing was removed. Free some space'],
  EFBIG: ['storage_full', 'it would pass the limit on the size of a file'],
  EROFS: ['unavailable', 'the disk is read-only, or a sandbox forbids writing there'],
  EACCES: ['unavailable', 'permission was denied. Check its owner and its mode'],
  EPERM: ['unavailable', 'permission was denied, perhaps by a sandbox'],
  ENOTDIR: ['unavailable', 'a part of its path is a file, and not a folder'],
  EEXIST: ['unavailable', 'a file is in the way of a folder'],
}

/** The failure of a system call on `path`, if its code is one that a user can mend. */
export function diskFault(code: unknown, path: string, verb = 'written'): OndeckError | undefined {
  const fault = typeof code === 'string' && Object.hasOwn(DISK_FAULTS, code) ? DISK_FAULTS[code] : undefined
  return fault && new OndeckError(fault[0], `${path} cannot be ${verb}: ${fault[1]} (${code}).`)
}

/** Anything that is neither ours nor a failed system call on a file is internal. */
export function toOndeckError(error: unknown): OndeckError {
  if (error instanceof OndeckError) return error
  const { code, path = 'A file' } = (error ?? {}) as { code?: unknown; path?: string }
  return diskFault(code, path, 'used') ?? new OndeckError('internal', messageOf(error))
}
