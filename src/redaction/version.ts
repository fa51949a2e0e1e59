/**
 * Raise this whenever the rules catch more: text that was stored under a lower version is then redacted again.
 * It has a file of its own, so that reading it loads no rule.
 */
export const RULES_VERSION = 3
