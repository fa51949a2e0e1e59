/** Decides whether an item holds anything but its references. Each clause must have a shape that is known to be safe. */
import { BUILDING_VERBS, CLOSING_VERBS } from '../lexicon/roles.ts'
import * as shapes from './clause-shapes.ts'
import { type Clause, REFERENCE, type Sentence } from './clauses.ts'
import { isEnglishWord, isFinishingVerb } from './vocabulary.ts'

/** What one sentence says of its item. */
export interface Reading {
  /** The references that are its work. */
  work: string[]
  /** The clauses that only a title on GitHub can show to be that work. */
  titles: Clause[]
  /** It has a clause that is other work. */
  other: boolean
}

/**
 * What the clauses so far leave room for.
 *
 * - `title`: a reference has led, or an issue is to be solved, and its title may follow.
 * - `name`: a pull request is to be merged, and what it is about may follow, but no order.
 * - `more-title`: the title has begun, and may go on.
 * - `remarks`: only remarks.
 */
type Room = 'title' | 'name' | 'more-title' | 'remarks'

const isOnlyReference = (clause: Clause | undefined): boolean => clause?.words.join() === REFERENCE

const ENGLISH_ENDING = /..(?:ing|ed|tions?|ments?|ance|ness|ity)$/

/** Whether a sentence has a word that shows its language to be the lexicon's. */
const isEnglish = (sentence: Sentence): boolean =>
  sentence.some(({ words }) => words.some((word) => isEnglishWord(word) || ENGLISH_ENDING.test(word)))

/** What the rest of an item says, as far as one sentence needs to know. */
interface Setting {
  /** The item has named its work before this sentence. */
  named: boolean
  english: boolean
  /** The item ends by closing its subject, so what it says before is the way there. */
  endsInClosing: boolean
}

/** Reads the clauses of one sentence in turn. */
class SentenceReader {
  readonly reading: Reading = { work: [], titles: [], other: false }
  #room: Room = 'remarks'
  readonly #sentence: Sentence
  readonly #setting: Setting

  constructor(sentence: Sentence, setting: Setting) {
    this.#sentence = sentence
    this.#setting = setting
    for (let at = 0; at < sentence.length; ) at += this.#read(at)
  }

  /** Gives the number of clauses that it has read. */
  #read(at: number): number {
    const clause = this.#sentence[at] as Clause
    const next = this.#sentence[at + 1]
    const { words, joint } = clause
    const hasWork = this.reading.work.length > 0

    if ((hasWork || this.#setting.named) && joint === 'aside') this.#readAside(clause)
    else if (shapes.isOrderOnReference(words)) this.#takeOrder(clause, clause)
    else if (words[0] === REFERENCE && this.#room !== 'more-title' && !this.reading.other) this.#takeSubject(clause)
    else if (isOnlyReference(next) && this.#takeTrailing(clause, next as Clause)) return 2
    else if (shapes.isCondition(words) || this.#isOpening(clause, next)) return 1
    else if (hasWork || this.#setting.named) this.#readFurther(clause)
    else this.reading.other = true
    return 1
  }

  /** "Next:", "Dana:" and the "Review" of "Review and merge #41" come before the work. */
  #isOpening({ words }: Clause, next: Clause | undefined): boolean {
    if (this.reading.work.length > 0) return false
    if (shapes.isLabel(words) || shapes.objectOf(words)?.length === 0) return true
    return next?.joint === 'colon' && shapes.objectOf(next.words) !== undefined && shapes.isAddressee(words)
  }

  #takeOrder(order: Clause, { runs }: Clause): void {
    this.reading.work.push(...(runs[0] ?? []))
    this.#room = order.words.some((word) => CLOSING_VERBS.has(word)) ? 'name' : 'title'
  }

  /** "#41 export times out" */
  #takeSubject(clause: Clause): void {
    this.reading.work.push(...(clause.runs[0] ?? []))
    this.#room = 'title'
    const words = clause.words.slice(1)
    if (words.length === 0 || shapes.isRemark(words)) return
    if (shapes.isPredicate(words, true)) this.reading.titles.push(clause)
    else this.#takeTitle(clause, shapes.isTitle(words))
    this.#room = 'more-title'
  }

  /** "Land the export fix (#41)", "Flaky checkout test, #38" */
  #takeTrailing(clause: Clause, reference: Clause): boolean {
    const { words } = clause
    const startsOver = this.reading.work.length === 0 || shapes.objectOf(words) !== undefined
    if (!startsOver || this.reading.other || words.includes(REFERENCE) || shapes.isLabel(words)) return false
    if (!['aside', 'colon', 'dash', 'comma'].includes(reference.joint)) return false

    // "Search is slow: issue #96" hands the matter over to the issue.
    const isFiled = reference.joint === 'colon' && reference.called && words.length > 2 && shapes.isDescription(words)
    if (!isFiled && !shapes.isOrderByName(words) && !shapes.isFault(words)) this.reading.titles.push(clause)
    this.reading.work.push(...reference.runs.flat())
    this.#room = 'remarks'
    return true
  }

  #takeTitle(clause: Clause, fits: boolean): void {
    if (!fits || !this.#setting.english) this.reading.titles.push(clause)
    this.#room = 'more-title'
  }

  /** What is in parentheses may describe the work; after a title, it may also say how that is built. */
  #readAside(clause: Clause): void {
    const { words } = clause
    const explains = this.#room === 'more-title' && BUILDING_VERBS.has(words[0] ?? '') && shapes.isTitle(words)
    const describes = shapes.isDescription(words) && !words.includes('missing')
    if (!explains && !describes && !shapes.isRemark(words)) this.reading.titles.push(clause)
  }

  #leadsToClosing(words: string[]): boolean {
    const isOtherOrder = shapes.startsWithOrder(words) && words[0] !== 'review'
    return this.#setting.endsInClosing && !isOtherOrder
  }

  #readFurther(clause: Clause): void {
    const { words, joint } = clause
    if (shapes.isRemark(words) || shapes.isCount(words) || this.#leadsToClosing(words)) return
    if (joint === 'resumed' && shapes.isManner(words)) return

    const opensTitle = joint === 'colon' || joint === 'dash' || joint === 'resumed'
    const goesOn = joint === 'and' || joint === 'comma' || joint === 'resumed' || joint === 'colon'
    const isSentence = shapes.isPredicate(words, false)
    if (opensTitle && this.#room === 'title') this.#takeTitle(clause, !isSentence && shapes.isTitle(words))
    else if (opensTitle && this.#room === 'name') this.#takeTitle(clause, !isSentence && shapes.isDescription(words))
    else if (goesOn && this.#room === 'more-title') this.#takeTitle(clause, shapes.isDescription(words))
    else if (this.#room === 'more-title' && !isFinishingVerb(words[0] ?? '')) this.reading.titles.push(clause)
    else this.reading.other = true
  }
}

/** Reads an item's sentences, those of its sub-points included. */
export function readSentences(sentences: Sentence[]): Reading[] {
  const english = sentences.some(isEnglish)
  const last = sentences.at(-1)?.findLast(({ joint }) => joint !== 'aside')
  const endsInClosing = sentences[0]?.[0]?.words[0] === REFERENCE && shapes.isClosing(last?.words ?? [])
  let named = false
  return sentences.map((sentence) => {
    const { reading } = new SentenceReader(sentence, { named, english, endsInClosing })
    named ||= reading.work.length > 0
    return reading
  })
}
