/** Each step of the reader asks the same questions of a heading or line. The answers are kept for one hand-off. */

const MOST_ANSWERS = 2000
const memos: Map<string, unknown>[] = []

/** The same function, which works out its answer to each text only once. */
export function memoised<T>(answer: (text: string) => T): (text: string) => T {
  const answers = new Map<string, T>()
  memos.push(answers)
  return (text) => {
    let known = answers.get(text)
    if (known === undefined) {
      if (answers.size >= MOST_ANSWERS) answers.clear()
      known = answer(text)
      answers.set(text, known)
    }
    return known
  }
}

/** Drops every answer. Called before each read, so that a server holds the text of one hand-off at most. */
export function forgetAnswers(): void {
  for (const answers of memos) answers.clear()
}
