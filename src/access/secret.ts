/** 192 random bits behind a prefix that secret scanners, and ondeck's own redaction, can find. */
export function newSecret(prefix = 'ondeck_'): string {
  const bytes = crypto.getRandomValues(new Uint8Array(24))
  return prefix + Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')
}
