import { OndeckError } from '../../errors.ts'

/** Letters that no text uses, so that a path is never mistaken for words, and is not stemmed. */
const NAME = 'ǀ'
const START = `${NAME}ǁ`
const END = `${NAME}ǂ`

const isAbsolute = (path: string): boolean => /^(?:[a-z]:)?[\\/]/i.test(path)

function namesOf(path: string): string[] {
  const names = path.normalize('NFC').toLowerCase().split(/[\\/]/)
  return names.filter((name) => name && name !== '.' && name !== '..' && name !== '~')
}

/** The name of a file or folder as one word of the index: `main.py` is `ǀmainǃ1aǃpyǀ`. */
function spelledName(name: string): string {
  const letters = name.replace(/[^a-z0-9]/g, (sign) => `ǃ${sign.charCodeAt(0).toString(36)}ǃ`)
  return NAME + letters + NAME
}

/** What the index gets of a file's path. One that is not absolute has its start marked. */
export function spelledPath(path: string): string {
  return [...(isAbsolute(path) ? [] : [START]), ...namesOf(path).map(spelledName), END].join(' ')
}

/** A file or folder that is asked for. */
export interface PathQuery {
  /** For FTS5, in the columns of files. */
  expression: string
  /** Its own name, without the folders around it. */
  name: string
  covers(file: string): boolean
}

/** A path stands for every file whose path holds its names in a row. An absolute one is also each of its ends. */
export function pathQuery(path: string): PathQuery {
  const names = namesOf(path)
  if (!names.length) throw new OndeckError('invalid', 'file: give the path of a file or folder, such as src/main.py.')
  const spelled = names.map(spelledName)
  const ends = isAbsolute(path) ? spelled.map((_, from) => [START, ...spelled.slice(from), END]) : []
  const phrases = [spelled, ...ends].map((words) => words.join(' '))
  return {
    expression: phrases.map((phrase) => `"${phrase}"`).join(' OR '),
    name: names.at(-1) as string,
    covers: (file) => phrases.some((phrase) => spelledPath(file).includes(phrase)),
  }
}
