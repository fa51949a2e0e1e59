/** Decides whether an item holds anything but its references. Each clause must have a shape that is known to be safe. */
import { BUILDING_VERBS, CLOSING_VERBS, ENDING_VERBS } from '../lexicon/roles.ts'
import * as shapes from './clause-shapes.ts'
import { type Clause, type Joint, REFERENCE, type Sentence } from './clauses.ts'
import { opensCondition, preconditionsIn } from './conditions.ts'
import { isCaption, isDescription, isFault, isPredicate, isTitle, isTopic, startsWithOrder } from './descriptions.ts'
import { isFinishingVerb, showsEnglish } from './vocabulary.ts'

/** What an item's clauses amount to. */
export interface Coverage {
  /** The references that it asks to finish. */
  work: string[]
  /** Those that it only says to wait for. They are its work if it holds nothing else: "Wait for CI on #41". */
  watched: string[]
  /** The clauses that only a title on GitHub can show to be that work. */
  titles: Clause[]
  /** It has a clause that is other work. */
  other: boolean
}

/**
 * What the clauses so far leave room for in their sentence.
 *
 * - `title`: a reference has led, or an issue is to be solved, and its title may follow.
 * - `name`: a pull request is to be merged or a field was named, and a description may follow, but no order.
 * - `more-title`: the title has begun, and may go on.
 * - `remarks`: only remarks.
 */
type Room = 'title' | 'name' | 'more-title' | 'remarks'

const OPENS_TITLE: Joint[] = ['colon', 'dash', 'resumed']
const CONTINUES_TITLE: Joint[] = ['and', 'comma', 'resumed', 'colon']
const LEADS_TO_TRAILING: Joint[] = ['aside', 'colon', 'dash', 'comma']

const isOnlyReference = (clause: Clause | undefined): clause is Clause => clause?.words.join() === REFERENCE

/** Reads an item's clauses in turn. */
class ClauseReader {
  readonly coverage: Coverage = { work: [], watched: [], titles: [], other: false }
  readonly #english: boolean
  /** The item is about one thread and ends by closing it, so what it says before is the way there. */
  readonly #endsInClosing: boolean
  /** The item calls a reference a pull request, or has a verb that is used of one. */
  readonly #aboutPull: boolean
  /** An order so far ends its thread, so a step that names none is about another: "Merge #41 and rebase". */
  #ended = false
  /** An order so far says where its thread goes, so an arrow leads further: "Merge #41 into dev → main". */
  #placed = false
  #room: Room = 'remarks'
  /** The references that the sentence in hand waits for. */
  #awaited = new Set<string>()

  constructor(sentences: Sentence[]) {
    const last = sentences.at(-1)?.findLast(({ joint }) => joint !== 'aside')
    this.#endsInClosing = sentences[0]?.[0]?.words[0] === REFERENCE && shapes.isEnding(last?.words ?? [])
    const clauses = sentences.flat()
    this.#english = clauses.some(({ words }) => words.some(showsEnglish))
    this.#aboutPull = clauses.some(
      ({ kind, words }) => kind === 'pull' || words.some((word) => CLOSING_VERBS.has(word)),
    )
    for (const sentence of sentences) {
      this.#room = 'remarks'
      this.#awaited = new Set(preconditionsIn(sentence))
      for (let at = 0; at < sentence.length; ) at += this.#read(sentence[at] as Clause, sentence[at + 1])
    }
  }

  get #hasWork(): boolean {
    return this.coverage.work.length + this.coverage.watched.length > 0
  }

  /** Gives the number of clauses that it has read. */
  #read(clause: Clause, next: Clause | undefined): number {
    const { words } = clause
    if (this.#takeOrder(clause)) return 1
    if (this.#hasWork && clause.joint === 'aside') this.#readAside(clause)
    else if (this.#takeSubject(clause)) return 1
    else if (isOnlyReference(next) && this.#takeTrailing(clause, next)) return 2
    else if (shapes.isCondition(words) || this.#isOpening(clause, next)) return 1
    else if (this.#hasWork) this.#readFurther(clause, next)
    else this.coverage.other = true
    return 1
  }

  #isAwaited({ runs }: Clause): boolean {
    return this.#awaited.has(runs[0]?.[0] ?? '')
  }

  /** "Next:", "Dana:" and the "Review" of "Review and merge #41" come before the work. */
  #isOpening({ words }: Clause, next: Clause | undefined): boolean {
    if (!next && this.#hasWork) return false
    const leadsIn = next?.joint === 'colon' && shapes.objectOf(next.words) !== undefined
    if (this.#hasWork) return leadsIn && shapes.isLabel(words)
    return shapes.isLabel(words) || shapes.objectOf(words)?.length === 0 || (leadsIn && shapes.isAddressee(words))
  }

  /** "Merge #41 into main", "Fix CI on #41" */
  #takeOrder(clause: Clause): boolean {
    const { words, runs } = clause
    const [refs] = runs
    if (!refs) return false
    const isStep = shapes.isStep(words)
    const rest = isStep ? [] : shapes.afterObjectOf(words)
    if (!rest) return false

    const waits = isStep && opensCondition(shapes.withoutLead(words))
    this.coverage[waits ? 'watched' : 'work'].push(...refs)
    this.#placed ||= rest.length > 0
    this.#noteOrder(words)
    if (!shapes.isManner(rest)) this.coverage.titles.push({ ...clause, words: rest })
    this.#room = isStep || words.some((word) => CLOSING_VERBS.has(word)) ? 'name' : 'title'
    return true
  }

  #noteOrder(words: string[]): void {
    this.#ended ||= words.some((word) => ENDING_VERBS.has(word))
  }

  /** "#41 export times out" */
  #takeSubject(clause: Clause): boolean {
    const [first, ...words] = shapes.withoutLead(clause.words)
    if (first !== REFERENCE || this.coverage.other || this.#isAwaited(clause)) return false
    if ((this.#room === 'more-title' || clause.joint === 'aside') && words.length > 0) return false
    this.coverage.work.push(...(clause.runs[0] ?? []))
    this.#room = 'title'
    if (words.length === 0 || this.#asksNothingNew(words)) return true
    this.#takeTitle(clause, !isPredicate(words, true) && isTitle(words))
    return true
  }

  /** "Land the export fix (#41)", "Flaky checkout test, #38" */
  #takeTrailing(clause: Clause, reference: Clause): boolean {
    const { words } = clause
    const startsOver = clause.joint === 'start' || !this.#hasWork || shapes.objectOf(words) !== undefined
    if (!startsOver || this.coverage.other || words.includes(REFERENCE) || shapes.isLabel(words)) return false
    if (!LEADS_TO_TRAILING.includes(reference.joint) || this.#isAwaited(reference)) return false

    // "Search is slow: issue #96" hands the matter over to the issue. Beside a pull request, a name may be what follows it.
    const isFiled = reference.joint === 'colon' && reference.kind === 'issue' && isDescription(words)
    const isTracked = reference.joint === 'aside' && reference.kind !== 'pull' && isTopic(words)
    const isNamed = shapes.isOrderByName(words) || isFault(words)
    if (!isNamed && !(this.#english && (isFiled || isTracked))) this.coverage.titles.push(clause)
    this.coverage.work.push(...reference.runs.flat())
    this.#noteOrder(words)
    this.#room = 'name'
    return true
  }

  #takeTitle(clause: Clause, fits: boolean): void {
    if (!fits || !this.#english) this.coverage.titles.push(clause)
    this.#room = 'more-title'
  }

  /** What is in parentheses may describe the work; after a title, it may also say how that is built. */
  #readAside(clause: Clause): void {
    const { words } = clause
    // In "Close once it is confirmed (or give up)", the aside is another way to the same end.
    if (words[0] === 'or' && (this.#endsInClosing || shapes.isStep(words.slice(1)))) return
    if (this.#asksNothingNew(words)) return
    const explains = this.#room === 'more-title' && BUILDING_VERBS.has(words[0] ?? '') && isTitle(words)
    if (!explains && !isCaption(words)) this.coverage.titles.push(clause)
  }

  #asksNothingNew(words: string[]): boolean {
    const isEnding = shapes.isEnding(words)
    const isStep = !this.#ended && (shapes.isStep(words) || /^(?:review|rebase)(?: it)?$/.test(words.join(' ')))
    if (isEnding) this.#ended = true
    else if (this.#ended && isFinishingVerb(words[0] ?? '') && words.length === 1) return false
    return isEnding || isStep || shapes.isRemark(words) || shapes.isCount(words)
  }

  /** A clause that follows the work and names no more of it. */
  #readFurther(clause: Clause, next: Clause | undefined): void {
    const { words, joint } = clause
    const leadsToClosing = this.#endsInClosing && (words[0] === 'review' || !startsWithOrder(words))
    const isManner = (joint === 'resumed' || (joint === 'arrow' && !this.#placed)) && shapes.isManner(words)
    if (this.#asksNothingNew(words) || leadsToClosing || isManner) return
    if (isOnlyReference(clause) && this.#isAwaited(clause)) return

    if (next?.joint === 'colon' && shapes.isFieldName(words)) this.#room = 'name'
    else if (this.#mayBeTitle(clause)) this.#takeTitle(clause, this.#fitsRoom(clause))
    else this.coverage.other = true
  }

  /** Whether a clause stands where a title could. One that does not is other work, whatever GitHub says. */
  #mayBeTitle({ words: [first = ''], joint }: Clause): boolean {
    if (this.#room === 'remarks' || first === 'then') return false
    return this.#room === 'more-title' ? !isFinishingVerb(first) : OPENS_TITLE.includes(joint)
  }

  /** Whether it reads as a title there, so that GitHub's need not agree. */
  #fitsRoom({ words, joint }: Clause): boolean {
    if (this.#room === 'more-title') {
      // An issue's title may be a list. What follows a pull request's after a comma is often the next step.
      return CONTINUES_TITLE.includes(joint) && !(joint === 'comma' && this.#aboutPull) && isDescription(words)
    }
    if (isPredicate(words, joint === 'resumed' && this.#room === 'name')) return false
    return this.#room === 'title' ? isTitle(words) : isCaption(words)
  }
}

/** Reads an item's sentences, those of its sub-points included. */
export const coverageOf = (sentences: Sentence[]): Coverage => new ClauseReader(sentences).coverage
