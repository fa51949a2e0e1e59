export const RULES_VERSION = 1

export const shellLine = (words: string[]): string =>
  words.map((word) => (/^[\w./:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ')
