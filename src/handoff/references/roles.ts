/** Gives each reference of an item its role, and says whether the item holds anything else. */
import { IMPLIED_VERBS, THREAD_WORDS } from '../lexicon/roles.ts'
import { HIGHEST_OWN_NUMBER } from './bare-numbers.ts'
import { type Clause, CODE, REFERENCE, refsIn, type Sentence, wordsIn } from './clauses.ts'
import { preconditionsIn } from './conditions.ts'
import { coverageOf } from './coverage.ts'
import { isForeignWord, mayBeEnglish } from './english.ts'
import type { Group } from './groups.ts'
import type { WrittenReference } from './mentions.ts'
import { onlyOrdersClosing } from './other-languages.ts'
import { stemsOf } from './stems.ts'
import type { ItemReferences, ReferenceRole, Use } from './types.ts'
import { isFinishingVerb, isSmallWord } from './vocabulary.ts'

/** One line of an item, as far as its references go. */
export interface ReadLine {
  marker?: string
  pre?: true
  sentences: Sentence[]
  found: WrittenReference[]
}

/** Where an item stands in its hand-off. */
interface ItemPlace {
  group: Group
  /** Its number in its list, if it has one. */
  number?: number
}

/** No title holds more. */
const MOST_STEMS = 16

/** Small words that change what a clause means. */
const TELLING_WORDS = new Set(['not', 'no', 'after', 'before', 'without'])

/** Whether a word says nothing of what a thread is about. */
const isFiller = (word: string): boolean =>
  word === REFERENCE ||
  word === CODE ||
  (isSmallWord(word) && !TELLING_WORDS.has(word)) ||
  isFinishingVerb(word) ||
  IMPLIED_VERBS.has(word) ||
  THREAD_WORDS.has(word)

/** The stems of what a clause is about. They are asked for several times, and so kept with it. */
function stemsOfClause(clause: Clause): string[] {
  if (!clause.stems) {
    const said = clause.words.filter((word) => !isFiller(word)).concat(clause.code)
    clause.stems = stemsOf(said.join(' '))
  }
  return clause.stems
}

const hasStems = (clause: Clause): boolean => stemsOfClause(clause).length > 0

function stemsIn(clauses: Clause[]): string[] {
  const stems = new Set<string>()
  for (const clause of clauses) for (const stem of stemsOfClause(clause)) stems.add(stem)
  return [...stems]
}

/** The stems that a title must hold to cover some clauses; undefined if no title can. */
function stemsForTitle(clauses: Clause[]): string[] | undefined {
  const stems = stemsIn(clauses)
  return stems.length <= MOST_STEMS && clauses.every(hasStems) ? stems : undefined
}

/** By reference, the stems of the first sentence that it stands in. */
function stemsByReference(sentences: Sentence[]): Map<string, string[]> {
  const stems = new Map<string, string[]>()
  for (const sentence of sentences.toReversed()) {
    const refs = refsIn(sentence)
    const own = refs.length > 0 ? stemsIn(sentence).slice(0, MOST_STEMS) : []
    for (const ref of refs) stems.set(ref, own)
  }
  return stems
}

/** A low number that leads its item may count the list's own points: "#3 …", "PR 2: …", "2. Issue #2: …". */
function mayBeNumbering([first]: ReadLine[], { group, number }: ItemPlace): boolean {
  const [lead] = first?.found ?? []
  if (!lead || first?.sentences[0]?.[0]?.words[0] !== REFERENCE) return false
  const written = Number(lead.ref.split('#')[1])
  return written === number || (lead.bare === true && !group.namesThreads && written <= HIGHEST_OWN_NUMBER)
}

/** The references that are an item's work, and whether they are all of it. */
interface Work extends Pick<ItemReferences, 'covered' | 'titleStems' | 'detailStems'> {
  refs: string[]
}

function workOf(lines: ReadLine[], place: ItemPlace): Work {
  // A ticked sub-point is finished, whatever it says.
  const open = lines.filter(({ marker }) => marker !== '[x]')
  const sentences = open.flatMap((line) => line.sentences)
  const first = sentences[0] ?? []
  const { work, watched, needs } = coverageOf(sentences)
  const named = new Set(work.concat(watched))

  const hasOwnStep = open.some(
    ({ marker, pre, found }) => pre || (marker === '[ ]' && !found.some(({ ref }) => named.has(ref))),
  )
  const said = wordsIn(sentences)
  if (!hasOwnStep && !place.group.setsOtherWork && onlyOrdersClosing(said)) {
    return { refs: sentences.flatMap(refsIn), covered: true }
  }
  // Under "To verify", a reference with no verb of its own is there to be verified.
  const ordersFinishing = first.some(({ words }) => isFinishingVerb(words[0] ?? '') && words.includes(REFERENCE))
  const hasOtherWork = needs.never.length > 0 || hasOwnStep || (place.group.setsOtherWork && !ordersFinishing)
  if (named.size === 0 || hasOtherWork) return { refs: work }
  const isForeign = said.some(isForeignWord) || (needs.issue.length > 0 && !mayBeEnglish(said))
  if (isForeign) return { refs: work }

  const lead = mayBeNumbering(lines, place) ? first.filter(({ joint }) => joint !== 'aside').slice(0, 2) : []
  const titleStems = stemsForTitle(needs.title.concat(lead.filter(hasStems)))
  if (!titleStems) return { refs: work }
  const detailStems = stemsIn(needs.issue).slice(0, MOST_STEMS)
  // "Wait for CI on #41 — deploy" may be due then, so its reference stays a precondition.
  const mayLeadOn = needs.title.some(({ joint }) => joint !== 'aside')
  const covering: Work = { refs: mayLeadOn ? work : [...named], covered: true }
  if (titleStems.length > 0) covering.titleStems = titleStems
  if (detailStems.length > 0) covering.detailStems = detailStems
  return covering
}

/** An item's references, its group's among them, with the use that it makes of each. */
export function referencesOf(lines: ReadLine[], place: ItemPlace): ItemReferences {
  const { group } = place
  const sentences = lines.flatMap((line) => line.sentences)
  const work = workOf(lines, place)
  const workRefs = new Set(work.refs)
  let awaited: Set<string> | undefined
  const roleOf = (ref: string): ReferenceRole => {
    if (workRefs.has(ref)) return 'work'
    awaited ??= new Set(sentences.flatMap(preconditionsIn).concat(group.preconditions))
    return awaited.has(ref) ? 'precondition' : 'context'
  }

  const stems = stemsByReference(sentences)
  const uses = new Map<string, Use>()
  const addUse = ({ ref, kind, candidate }: WrittenReference): void => {
    const use = uses.get(ref) ?? { role: roleOf(ref) }
    if (kind) use.kind ??= kind
    if (candidate) use.candidate ??= candidate
    if ((kind || candidate) && stems.get(ref)?.length) use.stems = stems.get(ref)
    uses.set(ref, use)
  }
  for (const { found } of lines) found.forEach(addUse)
  group.found.forEach(addUse)
  return { ...work, refs: [...uses.keys()], uses: Object.fromEntries(uses) }
}
