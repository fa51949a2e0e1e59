/** Letters that no text uses, so that a path is never mistaken for words, and is not stemmed. */
const NAME = 'ǀ'
const START = `${NAME}ǁ`
const END = `${NAME}ǂ`

function namesOf(path: string): string[] {
  const names = path.normalize('NFC').split(/[\\/]/)
  return names.filter((name) => name && name !== '.' && name !== '..')
}

/** The name of a file or folder as one word of the index: `main.py` is `ǀmainǃ1aǃpyǀ`. */
function spelledName(name: string): string {
  const letters = name.toLowerCase().replace(/[^a-z0-9]/g, (sign) => `ǃ${sign.charCodeAt(0).toString(36)}ǃ`)
  return NAME + letters + NAME
}

/** What the index gets of a file's path. */
export const spelledPath = (path: string): string => [START, ...namesOf(path).map(spelledName), END].join(' ')
