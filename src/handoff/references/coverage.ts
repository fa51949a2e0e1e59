/** Decides whether an item holds anything but its references. Each clause must have a shape that is known to be safe. */
import { CLOSING_VERBS, ENDING_VERBS } from '../lexicon/roles.ts'
import * as shapes from './clause-shapes.ts'
import { type Clause, type Joint, REFERENCE, refsIn, type Sentence, withWords } from './clauses.ts'
import { opensCondition, preconditionsIn } from './conditions.ts'
import { isDescription, isFault, isTopic, startsWithOrder } from './descriptions.ts'
import { type Description, type Need, needOfClause, needOfTitle } from './free-text.ts'
import { isErrand, isFinishingVerb } from './vocabulary.ts'

/** What an item's clauses amount to. */
export interface ItemCoverage {
  /** The references that it asks to finish. */
  work: string[]
  /** Those that it only says to wait for. They are its work if it holds nothing else: "Wait for CI on #41". */
  watched: string[]
  /** Its other clauses, by what it takes for them to be that work. */
  needs: Record<Need, Clause[]>
}

const LEADS_TO_TRAILING: Joint[] = ['aside', 'colon', 'dash', 'comma']

const isOnlyReference = (clause: Clause | undefined): clause is Clause =>
  clause?.words.length === 1 && clause.words[0] === REFERENCE

/** Reads an item's clauses in turn. */
class ClauseReader {
  readonly coverage: ItemCoverage = { work: [], watched: [], needs: { nothing: [], issue: [], title: [], never: [] } }
  /** The item is about one thread and ends by closing it, so what it says before is the way there. */
  readonly #endsInClosing: boolean
  /** An order so far ends its thread, so a step that names none is about another: "Merge #41 and rebase". */
  #ended = false
  /** An order so far says where its thread goes, so an arrow leads further: "Merge #41 into dev → main". */
  #placed = false
  #description: Description = { isEntry: false, isPast: false }
  /** The references that the sentence in hand waits for. */
  #awaited = new Set<string>()

  constructor(sentences: Sentence[]) {
    const last = sentences.at(-1)?.findLast(({ joint }) => joint !== 'aside')
    this.#endsInClosing = sentences[0]?.[0]?.words[0] === REFERENCE && shapes.isEnding(last?.words ?? [])
    for (const sentence of sentences) {
      this.#awaited = new Set(preconditionsIn(sentence))
      for (let at = 0; at < sentence.length; ) at += this.#read(sentence[at] as Clause, sentence[at + 1])
    }
  }

  get #hasWork(): boolean {
    return this.coverage.work.length + this.coverage.watched.length > 0
  }

  get #hasOtherWork(): boolean {
    return this.coverage.needs.never.length > 0
  }

  /** Gives the number of clauses that it has read. */
  #read(clause: Clause, next: Clause | undefined): number {
    const { words, joint } = clause
    if (joint === 'start' || joint === 'semicolon') this.#description.isPast = true
    if (this.#takeOrder(clause)) return 1
    if (this.#hasWork && joint === 'aside') this.#readFurther(clause, next)
    else if (this.#takeSubject(clause)) return 1
    else if (isOnlyReference(next) && this.#takeTrailing(clause, next)) return 2
    else if (shapes.isCondition(words) || this.#isOpening(clause, next)) return 1
    else if (this.#hasWork) this.#readFurther(clause, next)
    else this.coverage.needs.never.push(clause)
    return 1
  }

  #isAwaited({ runs }: Clause): boolean {
    return this.#awaited.has(runs[0]?.[0] ?? '')
  }

  /** "Next:", "Dana:", "If CI passes," and the "Review" of "Review and merge #41" come before the work. */
  #isOpening({ words }: Clause, next: Clause | undefined): boolean {
    if (!next && this.#hasWork) return false
    const leadsToOrder = next !== undefined && shapes.objectOf(next.words) !== undefined
    const leadsIn = leadsToOrder && next.joint === 'colon'
    if (this.#hasWork) return leadsIn && shapes.isLabel(words)
    if (next && shapes.isGateOf(words, next.words)) return true
    const isHeading = shapes.isLabel(words) || shapes.isListName(words)
    const isFirstStep = shapes.objectOf(words)?.length === 0 || (next?.joint === 'and' && shapes.isOnTheWay(words))
    return isHeading || isFirstStep || (leadsIn && shapes.isAddressee(words))
  }

  #startDescription(isEntry: boolean, words: string[] = []): void {
    this.#description = { isEntry, isPast: false }
    this.#ended ||= words.some((word) => ENDING_VERBS.has(word))
  }

  #addText(clause: Clause, need: Need): void {
    this.coverage.needs[need].push(clause)
    if (clause.joint === 'aside') return
    this.#description.title ??= clause.words
    this.#description.last = clause.words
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
    this.#startDescription(!isStep && !words.some((word) => CLOSING_VERBS.has(word)), words)
    if (!shapes.isManner(rest)) this.coverage.needs.title.push(withWords(clause, rest))
    return true
  }

  /** "#41 export times out" */
  #takeSubject(clause: Clause): boolean {
    const [first, ...words] = shapes.withoutLead(clause.words)
    if (first !== REFERENCE || this.#hasOtherWork || this.#isAwaited(clause)) return false
    const isInTitle = this.#description.last !== undefined && !this.#description.isPast
    if ((isInTitle || clause.joint === 'aside') && words.length > 0) return false
    this.coverage.work.push(...(clause.runs[0] ?? []))
    // The #42 of "Merge #41, then #42" is to be merged too.
    this.#startDescription(!this.#ended)
    if (words.length === 0 || this.#asksNothingNew(words)) return true
    const title: Clause = { ...withWords(clause, words), joint: 'colon' }
    this.#addText(title, needOfTitle(title, this.#description, true))
    return true
  }

  /** "Land the export fix (#41)", "Flaky checkout test, #38" */
  #takeTrailing(clause: Clause, reference: Clause): boolean {
    const { words } = clause
    const startsOver = clause.joint === 'start' || !this.#hasWork || shapes.objectOf(words) !== undefined
    if (!startsOver || this.#hasOtherWork || words.includes(REFERENCE) || shapes.isLabel(words)) return false
    if (reference.joint === 'colon' && shapes.isListName(words)) return false
    if (!LEADS_TO_TRAILING.includes(reference.joint) || this.#isAwaited(reference)) return false

    // "Search is slow: issue #96" hands the matter over to the issue. Beside a pull request, a name may be what follows it.
    const isFiled = reference.joint === 'colon' && reference.kind === 'issue' && isDescription(words)
    const isTracked = ['aside', 'dash'].includes(reference.joint) && reference.kind !== 'pull' && isTopic(words)
    const isNamed = shapes.isOrderByName(words) || isFault(words)
    this.coverage.work.push(...refsIn([reference]))
    this.#startDescription(!words.some((word) => CLOSING_VERBS.has(word)), words)
    this.#description.title = words
    if (!isNamed && !isFiled && !isTracked) this.coverage.needs.title.push(clause)
    return true
  }

  /** Whether a clause is a remark, or a step on the way to the closing of the thread that has been named. */
  #asksNothingNew(words: string[]): boolean {
    if (shapes.isEnding(words)) {
      // "Merge #41 into dev, then merge to main" is a second merge.
      const isSecond = this.#ended && shapes.namesBranch(words)
      this.#ended = true
      return !isSecond
    }
    // After the merge, a bare "review" is no remark but a new order.
    if (this.#ended && words.length === 1 && isFinishingVerb(words[0] ?? '')) return false
    const isStep = !this.#ended && (shapes.isStep(words) || shapes.isOnTheWay(words))
    return isStep || shapes.isRemark(words) || shapes.isCount(words)
  }

  /** Whether a clause only tells how or when the work is done: "(if Dana approves)", "→ main", "(or merge it)". */
  #tellsHow({ words, joint }: Clause): boolean {
    const setsWork = this.#description.isPast
      ? startsWithOrder(words) && words[0] !== 'review'
      : isErrand(words[0] ?? '')
    if (this.#endsInClosing && !setsWork) return true
    if (joint === 'aside') return shapes.isGate(words) || (words[0] === 'or' && shapes.isOtherWay(words.slice(1)))
    const mayPlace = joint === 'resumed' || (joint === 'arrow' && !this.#placed)
    this.#placed ||= joint === 'arrow'
    return mayPlace && shapes.isManner(words)
  }

  /** A clause that follows the work and names no more of it. */
  #readFurther(clause: Clause, next: Clause | undefined): void {
    if (this.#asksNothingNew(clause.words) || this.#tellsHow(clause)) return
    if (isOnlyReference(clause) && this.#isAwaited(clause)) return
    // A field's value is read as a title is.
    if (next?.joint === 'colon' && shapes.isFieldName(clause.words, this.#description.isEntry))
      this.#startDescription(this.#description.isEntry)
    else this.#addText(clause, needOfClause(clause, this.#description))
  }
}

/** Reads an item's sentences, those of its sub-points included. */
export const coverageOf = (sentences: Sentence[]): ItemCoverage => new ClauseReader(sentences).coverage
