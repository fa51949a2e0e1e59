/** One word for a POSIX shell, in quotes unless it needs none. */
export const shellWord = (word: string): string =>
  /^[\w./:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`

/** @example shellLine(['cd', '/home/dana/my web']) // "cd '/home/dana/my web'" */
export const shellLine = (words: string[]): string => words.map(shellWord).join(' ')
