/** Gives each reference of an item its role, and says whether the item holds anything else. */
import { IMPLIED_VERBS, THREAD_WORDS } from '../lexicon/roles.ts'
import { HIGHEST_OWN_NUMBER } from './bare-numbers.ts'
import { type Clause, CODE, REFERENCE, type Sentence } from './clauses.ts'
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
interface Place {
  group: Group
  /** Its number in its list, if it has one. */
  number?: number
}

/** No title holds more. */
const MOST_STEMS = 16

const saysNothing = (word: string): boolean =>
  word === REFERENCE ||
  word === CODE ||
  (isSmallWord(word) && !/^(?:not|no|after|before|without)$/.test(word)) ||
  isFinishingVerb(word) ||
  IMPLIED_VERBS.has(word) ||
  THREAD_WORDS.has(word)

/** The stems of what some clauses are about. */
function stemsIn(clauses: Clause[]): string[] {
  const said = clauses.flatMap(({ words, code }) => [...words.filter((word) => !saysNothing(word)), ...code])
  return [...new Set(stemsOf(said.join(' ')))]
}

/** The stems that a title must hold to cover some clauses; undefined if no title can. */
function stemsForTitle(clauses: Clause[]): string[] | undefined {
  const stems = stemsIn(clauses)
  return stems.length > MOST_STEMS || clauses.some((clause) => stemsIn([clause]).length === 0) ? undefined : stems
}

/** By reference, the stems of the first sentence that it stands in. */
function stemsByReference(sentences: Sentence[]): Map<string, string[]> {
  const stems = new Map<string, string[]>()
  for (const sentence of sentences.toReversed()) {
    const refs = sentence.flatMap(({ runs }) => runs.flat())
    const own = refs.length > 0 ? stemsIn(sentence).slice(0, MOST_STEMS) : []
    for (const ref of refs) stems.set(ref, own)
  }
  return stems
}

/** A low number that leads its item may count the list's own points: "#3 …", "PR 2: …", "2. Issue #2: …". */
function mayBeNumbering([first]: ReadLine[], { group, number }: Place): boolean {
  const [lead] = first?.found ?? []
  if (!lead || first?.sentences[0]?.[0]?.words[0] !== REFERENCE) return false
  const written = Number(lead.ref.split('#')[1])
  return written === number || (lead.bare === true && !group.namesThreads && written <= HIGHEST_OWN_NUMBER)
}

/** The references that are an item's work, and whether they are all of it. */
function workOf(lines: ReadLine[], place: Place): { work: string[] } & Omit<ItemReferences, 'refs'> {
  // A ticked sub-point is finished, whatever it says.
  const open = lines.filter(({ marker }) => marker !== '[x]')
  const sentences = open.flatMap((line) => line.sentences)
  const [first = []] = sentences
  const { work, watched, needs } = coverageOf(sentences)
  const named = new Set([...work, ...watched])

  const hasOwnStep = open.some(
    ({ marker, pre, found }) => pre || (marker === '[ ]' && !found.some(({ ref }) => named.has(ref))),
  )
  if (!hasOwnStep && !place.group.setsOtherWork && onlyOrdersClosing(sentences)) {
    return { work: sentences.flat().flatMap(({ runs }) => runs.flat()), covered: true }
  }
  const said = sentences.flat().flatMap(({ words }) => words)
  const isForeign = said.some(isForeignWord) || (needs.issue.length > 0 && !mayBeEnglish(said))
  // Under "To verify", a reference with no verb of its own is there to be verified.
  const ordersFinishing = first.some(({ words }) => isFinishingVerb(words[0] ?? '') && words.includes(REFERENCE))
  const hasOtherWork = needs.never.length > 0 || hasOwnStep || (place.group.setsOtherWork && !ordersFinishing)
  if (named.size === 0 || isForeign || hasOtherWork) return { work }

  const lead = mayBeNumbering(lines, place) ? first.filter(({ joint }) => joint !== 'aside').slice(0, 2) : []
  const numbered = lead.filter((clause) => stemsIn([clause]).length > 0)
  const titleStems = stemsForTitle([...needs.title, ...numbered])
  if (!titleStems) return { work }
  const detailStems = stemsIn(needs.issue).slice(0, MOST_STEMS)
  // "Wait for CI on #41 — deploy" may be due then, so its reference stays a precondition.
  const mayLeadOn = needs.title.some(({ joint }) => joint !== 'aside')
  return {
    work: mayLeadOn ? work : [...named],
    covered: true,
    ...(titleStems.length > 0 && { titleStems }),
    ...(detailStems.length > 0 && { detailStems }),
  }
}

/** An item's references, its group's among them, with the use that it makes of each. */
export function referencesOf(lines: ReadLine[], place: Place): ItemReferences {
  const { group } = place
  const found = [...lines.flatMap((line) => line.found), ...group.found]
  const sentences = lines.flatMap((line) => line.sentences)
  const { work: workRefs, ...coverage } = workOf(lines, place)
  const work = new Set(workRefs)
  const awaited = new Set([...sentences.flatMap(preconditionsIn), ...group.preconditions])
  const stems = stemsByReference(sentences)
  const roleOf = (ref: string): ReferenceRole => {
    if (work.has(ref)) return 'work'
    return awaited.has(ref) ? 'precondition' : 'context'
  }

  const uses: Record<string, Use> = {}
  for (const { ref, kind, candidate } of found) {
    const use = uses[ref] ?? { role: roleOf(ref) }
    if (kind) use.kind ??= kind
    if (candidate) use.candidate ??= candidate
    if ((kind || candidate) && stems.get(ref)?.length) use.stems = stems.get(ref)
    uses[ref] = use
  }
  return { refs: Object.keys(uses), uses, ...coverage }
}
