/** Raise this whenever the rules catch more: text that was stored under a lower version is then redacted again. */
export const RULES_VERSION = 3
