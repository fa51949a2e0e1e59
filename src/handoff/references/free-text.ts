/** Weighs a clause that is neither an order on a reference nor a listed remark, by where it stands in its item. */
import { BUILDING_VERBS, NEEDS, PRONOUNS } from '../lexicon/roles.ts'
import type { Clause, Joint } from './clauses.ts'
import * as text from './descriptions.ts'
import { stemsOf } from './stems.ts'
import { isSmallWord } from './vocabulary.ts'

/**
 * What it takes for a clause to be part of the references' work.
 *
 * - `nothing`: it only describes them.
 * - `issue`: they are issues, whose details are their own work. Beside a pull request, it may be what follows the merge.
 * - `title`: their titles on GitHub hold its words.
 * - `never`: it is other work, whatever GitHub says.
 */
export type Need = 'nothing' | 'issue' | 'title' | 'never'

/** What an item has said of a thread since the last reference that is work. */
export interface Description {
  /** The reference heads its own description ("#41: …", "Fix #41: …"), and is not the object of "merge" or "review". */
  isEntry: boolean
  /** The words that stand for the thread's title, before the reference or after it. */
  title?: string[]
  /** The latest free text after the reference, outside parentheses. */
  last?: string[]
  /** The sentence that holds the reference has ended. */
  isPast: boolean
}

const OPENS_TITLE: Joint[] = ['colon', 'dash', 'resumed']
const LISTS: Joint[] = ['and', 'comma']

function needOf(fitsAnyThread: boolean, fitsIssue: boolean): Need {
  if (fitsAnyThread) return 'nothing'
  return fitsIssue ? 'issue' : 'title'
}

/** The clause in the place of a title. `adjoining` says that no mark stands between it and its reference. */
export function needOfTitle({ words, joint }: Clause, { isEntry, title }: Description, adjoining = false): Need {
  if (text.isPredicate(words, adjoining || (joint === 'resumed' && (!isEntry || title !== undefined)))) return 'title'
  // A colon names the object of "Merge #41", but a dash may lead to the next step: "Merge #41 — version bump".
  if (!isEntry) return needOf(joint !== 'dash' && text.isCaption(words), false)
  return needOf(text.isTitle(words), text.isIssueTitle(words))
}

/** What is in parentheses may name the thread, or say more of an issue. */
function needOfAside({ words }: Clause, { isEntry, last }: Description): Need {
  const explains = last !== undefined && BUILDING_VERBS.has(words[0] ?? '') && text.isTitle(words)
  const isDetail = isEntry && text.isIssueDetail(words)
  return needOf(text.isCaption(words) || explains, isDetail)
}

/** The rest of a title's sentence. An order may say how to solve the issue, but is new work in a list of names. */
function needOfSequence({ words, joint }: Clause, { isEntry, last }: Description): Need {
  const goesOn = joint !== 'comma' && joint !== 'dash' && !text.namesByProduct(words)
  const explains = last !== undefined && (!LISTS.includes(joint) || text.startsWithOrder(last))
  const addsOrder = text.startsWithOrder(words) && !explains
  return needOf(goesOn && text.isCaption(words), isEntry && text.isIssueDetail(words) && !addsOrder)
}

const topicOf = (words: string[]): string[] => stemsOf(words.filter((word) => !isSmallWord(word)).join(' '))

/** A later sentence or a sub-point must say what the issue needs, or take up its title by a pronoun or a word. */
function needOfLater({ words }: Clause, { isEntry, title = [] }: Description): Need {
  const topic = topicOf(title)
  const refersBack = words.some((word) => PRONOUNS.has(word)) || topicOf(words).some((stem) => topic.includes(stem))
  const isStatement = refersBack && text.isDescription(words) && !text.tellsOfLack(words)
  const isNeed = title.length > 0 && NEEDS.has(words[0] ?? '') && !isSmallWord(words[0] ?? '')
  return isEntry && (isStatement || isNeed) && text.isIssueDetail(words) ? 'issue' : 'never'
}

export function needOfClause(clause: Clause, description: Description): Need {
  const { words, joint } = clause
  if (joint === 'aside') return needOfAside(clause, description)
  if (words[0] === 'then' || joint === 'arrow') return 'never'
  if (description.isPast) return needOfLater(clause, description)
  if (description.last) return needOfSequence(clause, description)
  if (!OPENS_TITLE.includes(joint)) return 'never'
  return description.title && joint !== 'resumed'
    ? needOfSequence(clause, description)
    : needOfTitle(clause, description)
}
