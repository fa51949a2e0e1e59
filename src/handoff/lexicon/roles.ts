/**
 * The English words that tell what a reference is to its item. A word that is missing here can only cost a strike,
 * except in {@link OTHER_ORDERS}, {@link LATER_WORK} and {@link MORE_WORK}, which guard the free text of a title.
 */

export const words = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/))

const phrases = (list: string): string[][] => list.split(',').map((phrase) => phrase.trim().split(/\s+/))

/** What is done to a pull request, or to any thread, and is over once that has closed. */
export const CLOSING_VERBS = words(`
  merge land close review re-review approve rebase squash squash-merge ship triage unblock shepherd`)

/** What is done to an issue, and is over once that has closed. */
export const SOLVING_VERBS = words(`
  fix resolve address finish complete finalize finalise implement tackle solve handle debug investigate
  start begin continue resume pick take work do consider wrap`)

/** The second half of such a verb: "pick up", "work on". */
export const PARTICLES = words('up on out with work working implementing')

/** Orders that a change to the code carries out, so that they can be the title of an issue or a pull request. */
export const BUILDING_VERBS = words(`
  add adopt allow avoid build bump cache centralise centralize change clean consolidate convert create decouple
  define deprecate design disable drop enable enforce expose extend extract fold guard harden hide improve
  integrate introduce kill limit make migrate modernize move narrow optimise optimize port prevent reduce refactor
  remove rename replace restructure retire rework rewrite show simplify speed split stop support surface switch
  unify update upgrade use validate wire write`)

/** Building verbs that a title often leaves out: "Add dark mode" is the issue "Dark mode". */
export const IMPLIED_VERBS = words('add build create support introduce')

/** Orders that no closed reference carries out. Many are nouns too, so they count only at the start of a clause. */
export const OTHER_ORDERS = words(`
  adjust agree align answer apply approach archive arrange assess assign audit back benchmark book brief bring buy
  call cancel capture check choose clarify clear collect comment commit communicate compare configure confirm
  coordinate copy cut decide delete determine discuss document download draft dry-run edit ensure escalate
  evaluate execute explain explore figure file fill find flag flip flush follow forward gather generate get give go
  grant hand identify import inspect install invalidate invite keep label launch learn leave let link list load
  lock log look mark measure meet mention message note obtain open order pay pin plan populate post prepare present
  print profile promote propose provision prune pull purge push put raise reach read rebuild record refresh refund
  register reindex remind renew reopen repeat report reproduce request research reset respond restore retest retry
  return revisit revoke roll run save scale scan schedule see seed set share sign smoke sort spot-check stage
  submit swap sync tag talk tear test thank tidy track train translate trigger try turn undo uninstall unpin upload
  wait warn watch wipe`)

/** How words start that name what follows a merge, or what people do away from GitHub. */
export const LATER_WORK = [
  ...words(`
  deploy redeploy releas publish republish rollout rollback revert backport back-port cherry-pick backfill restart
  reboot rerun re-run regenerat rotate verif retest re-test recheck re-check double-check spot-check sanity monitor
  announc notify inform tell ask ping email e-mail contact reply changelog follow-up followup post-merge aftermath
  fallout leftover manual remember forget staging production tagging writeup write-up postmortem post-mortem`),
]

/** Whole words of the same kind. */
export const LATER_WORDS = words('prod qa tag smoke')

/** Words that begin like later work and are not. */
export const NOT_LATER_WORK = words('information informative informational')

/** Words that say that there is more than the reference. */
export const MORE_WORK = words(`
  then afterwards afterward after later next also too plus additionally separately separate besides finally but
  however though although except still yet remain remains remaining rest left others other another more further
  partial partially partly half only need needs needed want wants must should shall ought todo tbd requires require
  required follow pending outstanding unfinished incomplete caused introduced broke since etc we i you please
  merged landed shipped closed done fixed`)

/** Words for how a thread stands: its state, its checks, its priority and its size. */
export const STATUS_WORDS = words(`
  open opened ready draft wip progress started unstarted queued new available assigned unassigned mine ours stale
  green red passing passes pass passed failing fails failed flaky clean mergeable conflicts conflict conflicting
  ci checks gate approved approval reviewed unreviewed review reviews reviewer reviewers feedback comments addressed
  rebased awaiting waiting blocked blocker blocking unblocked independent deferred defer optional carried over
  priority urgent critical important high highest medium low lowest top minor major nice trivial easy quick small
  large simple hard effort size estimate estimated est about min mins minute minutes h hr hrs hour hours day days
  bug enhancement feature chore security status in is was are it it's its this not no all a an the currently yet`)

/** What a thread may still need without that being other work: "needs a rebase". */
export const NEEDS = words('needs need requires wants awaiting for to')

/** When, where and how a finishing order is carried out: "into main", "first thing tomorrow". */
export const MANNER_WORDS = words(`
  it them both all to into onto on against main master dev develop trunk first last next now today tomorrow tonight
  asap soon early thing this morning week session before by monday tuesday wednesday thursday friday saturday sunday
  together in order as is again quickly possible duplicate duplicates stale or`)

/** What stands before a number and says that it is a thread. */
export const THREAD_WORDS = words('pr prs pull request requests issue issues discussion discussions github gh')

/** The parts of a pull request's way to its merge: "Fix CI on #41". */
export const PROCESS_WORDS = words(`
  ci checks conflicts conflict merge review reviews code comments feedback approval failing failure failures the`)

/** Words that head an item or a list of threads and ask for nothing: "Next:", "Open PRs:". */
export const LABEL_WORDS = words('next up todo task action immediate now first these following remaining pending step')

/** Words that make a phrase the name of a fault: "Flaky checkout test". */
export const FAULT_WORDS = words(`
  flaky flake broken failing slow stale wrong missing bug crash crashes leak race regression error errors failure
  timeout typo deadlock vulnerability hang hangs glitch fix`)

/** How a remark on a thread starts: "Closes #7", "Depends on the new schema", "Prevents data leaks". */
export const RELATIONS = phrases(`
  depends on, blocked on, blocked by, gated on, stacked on, part of, related to, relates to, tracked in, blocks,
  unblocks, closes, fixes, resolves, addresses, implements, supersedes, replaces, absorbs, covers, includes, contains,
  adds, removes, prevents, improves, enables, affects, reduces`)

/** What stands right before a precondition, or a few words before it. */
export const WAITS = phrases(`
  after, blocked on, blocked by, blocked until, gated on, gated by, gated behind, depends on, depend on,
  depending on, dependent on, waiting on, waiting for, waits on, waits for, wait for, wait on, awaiting, awaits`)

/** The same, but only right before it: "needs #41" and not "needs a test for #41". */
export const WAITS_DIRECTLY = phrases('needs, requires, pending, stacked on, on top of, prerequisite, blocked')

/** What opens a clause in which any reference is a precondition. */
export const CONDITIONS = phrases('once, when, until, till, if, as soon as')

/** What follows a precondition: "#41 must land first". */
export const COMES_FIRST = phrases(`
  must land, must merge, must be merged, has to land, has to merge, needs to land, needs to merge`)

/** Orders after which "if" and "when" ask a question and set no condition. */
export const ASKING_VERBS = words('check see ask verify confirm decide test know out')

/** What is said of a precondition that has been met. */
export const MET_WORDS = words(
  'merges merged lands landed closes closed ships shipped fixed resolved done has been both',
)

export const ARTICLES = words('the a an our my your their its this that these those all any every each it them us')

export const PREPOSITIONS = words(`
  of for from in into on onto at to by with without within via per about against around across alongside under over
  off through like than as vs versus before after until till since during behind between re`)

export const CONJUNCTIONS = words('and or but nor so if when once while unless because whether which where not no')

/** Verbs that make a reference the subject of a sentence, besides those that end in -s and -ed. */
export const FINITE_VERBS = words(`
  is was were are has have had will would can could may might did does got made broke left took went gave brought
  kept lost set put cut hit built`)

/** Common words of other languages in Latin letters. An item that has one is never struck. */
export const FOREIGN_WORDS = words(`
  und oder dann danach nach noch auch der das den dem ein eine mit von nicht ist bitte zu auf im bei
  et puis ensuite le la les des du une avec pour dans sur est pas
  y luego el los las del con para por que una al de en
  e depois os da dos com uma na ao
  poi dopo il della di che
  daarna het een voor niet
  och sedan att og som oraz potem dan lalu yang untuk ve sonra`)
