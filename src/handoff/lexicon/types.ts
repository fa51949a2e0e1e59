/** What a phrase can say. */
export type Meaning =
  // In a heading:
  /** Names next work, wherever it stands: "next steps". */
  | 'next'
  /** Names next work, unless the heading is background: "Next migrations" does, and "Next session prompt" does not. */
  | 'ahead'
  /** Names next work only by itself: "Backlog" does, and "Backlog import" does not. */
  | 'nextAlone'
  /** The same, unless it stands under finished work or labels a line: "Tasks", "Priority". */
  | 'vague'
  /** May stand beside such a word: "Current queue". */
  | 'qualifier'
  /** Points ahead too, and makes even background likelier to hold work: "Notes for the next session". */
  | 'nextSession'
  /** Names a list that stands beside the main one: "Blockers". */
  | 'sideList'
  /** The whole of a title that says only what the file is: "Hand-off". */
  | 'title'
  /** Speaks of taking the work up again: "How to resume". */
  | 'resume'
  /** Often heads work, but not always: "roadmap". */
  | 'plan'
  | 'trouble'
  | 'finished'
  /** Takes back a finished-work word: "not done", "once merged". */
  | 'notYet'
  /** An earlier session or an archive. */
  | 'past'
  | 'background'
  /** Heads lines that sound like work and are not: "What not to do", "Troubleshooting". */
  | 'notWork'
  /** With a number, names one piece of work: "Step 2". */
  | 'step'
  // In an item:
  /** A verb that gives an order, at the start of a clause. */
  | 'order'
  /** May stand before an order: "Then deploy". */
  | 'adverb'
  /** The same as an order, at the end of a clause, in languages that put it there. */
  | 'orderLast'
  /** A verb that reports what was done, at the start of a clause. */
  | 'report'
  /** The same at the end of a sentence. */
  | 'reportLast'
  /** Says that something is unfinished: "still", "needs". */
  | 'open'
  /** Casts doubt on a mark of finished work beside it: "but", "mostly". */
  | 'hedge'
  /** Starts a sentence that gives next work: "The next step is". */
  | 'nextSentence'
  /** Says the same from anywhere in a sentence: "still needs". */
  | 'stillToDo'
  /** A status of unfinished work, at the start of a table's cell. */
  | 'openStatus'
  /** A status of finished work, as a whole cell or clause. */
  | 'doneStatus'
  /** The whole of a clause that says that there is no work: "none". */
  | 'nothing'
  /** Starts such a clause, which then only names the work that there is none of: "No open issues remain". */
  | 'none'
  /** May stand in that clause: "open", "issues", "at the moment". */
  | 'noneOf'
  /** After a label, says that a box need not be ticked: "N/A". */
  | 'notApplicable'
  /** Starts a rule: "never". */
  | 'prohibition'
  /** Ends a rule, in languages that put the verb last. */
  | 'prohibitionLast'
  /** The whole label of a remark: "Note:". */
  | 'note'
  /** The whole label of one of a task's details: "Effort:". */
  | 'detail'
  // In a table's head:
  | 'statusColumn'
  // In a date:
  | 'session'
  | 'dueBefore'
  | 'dueAfter'
  /** May stand between "due" and its date. */
  | 'dueFiller'

/**
 * One language's words. Each list has commas between its phrases, and case and accents do not matter.
 * `*` stands for any ending, `_` for up to two other words, and `^` and `$` for the start and end of the text.
 * In Chinese, Japanese and Korean each letter counts as a word, so a phrase is found inside longer ones.
 */
export interface Lexicon {
  /** How the names of the twelve months start, with a slash between two spellings. */
  months?: string
  phrases: Partial<Record<Meaning, string>>
}
