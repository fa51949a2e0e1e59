import { type Format, fieldsOf, stringOf } from '../../agents/format.ts'

/** Keystrokes (which include passwords that were never shown), markers, resizes and the exit status. */
const UNSEEN = new Set(['i', 'm', 'r', 'x'])

export const asciicast: Format = {
  source: 'asciicast',

  opens: (record) => (record.version === 2 && 'width' in record) || (record.version === 3 && 'term' in record),

  read(record, transcript) {
    if (Array.isArray(record)) {
      if (record[1] === 'o') transcript.print(stringOf(record[2]))
      else if (!UNSEEN.has(record[1])) transcript.skip()
      return
    }
    const { timestamp, title, command } = fieldsOf(record)
    if (typeof timestamp === 'number') transcript.at(timestamp * 1000)
    transcript.title('generated', title ?? command)
  },
}
