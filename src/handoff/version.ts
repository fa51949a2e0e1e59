/** Raise this whenever the same text may be read differently, so that stored hand-offs are read again. */
export const READER_VERSION = 3
