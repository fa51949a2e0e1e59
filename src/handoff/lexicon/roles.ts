/**
 * The English words that tell what a reference is to its item. A word that is missing here can only cost a strike,
 * except in the lists that guard the free text of a title: {@link ERRANDS}, {@link TASK_VERBS}, {@link LATER_WORK},
 * {@link SEQUELS}, {@link HINTS}, {@link LACK_WORDS} and {@link BY_PRODUCTS}.
 */

export const words = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/))

/** Phrases, each as its words, by their first word. */
export type Phrases = ReadonlyMap<string, string[][]>

function phrases(list: string): Phrases {
  const byFirstWord = new Map<string, string[][]>()
  for (const written of list.split(',')) {
    const phrase = written.trim().split(/\s+/)
    const first = phrase[0] as string
    byFirstWord.set(first, [...(byFirstWord.get(first) ?? []), phrase])
  }
  return byFirstWord
}

/** What is done to a pull request, or to any thread, and is over once that has closed. */
export const CLOSING_VERBS = words(`
  merge land close review re-review approve rebase squash squash-merge ship triage unblock shepherd
  merging closing reviewing`)

/** Those of them after which nothing is left to do on the thread. */
export const ENDING_VERBS = words('merge land close squash squash-merge')

/** What is done to an issue, and is over once that has closed. */
export const SOLVING_VERBS = words(`
  fix resolve address finish complete finalize finalise implement tackle solve handle debug investigate
  start begin continue resume pick work do wrap tackling fixing prioritize prioritise proceed pivot`)

/** The second half of such a verb: "pick up", "work on". */
export const PARTICLES = words('up on out to with work working implementing tackling fixing merging closing reviewing')

/** Orders that an issue or a pull request is opened for, so that they can be its title. */
export const BUILDING_VERBS = words(`
  add adopt allow audit avoid build bump cache centralise centralize change clean consolidate convert create decouple
  decide define deprecate design disable drop enable enforce evaluate explore expose extend extract fold guard harden
  hide improve integrate introduce kill limit make migrate modernize move narrow optimise optimize port
  prevent reduce refactor remove rename replace research restructure retire rework rewrite show simplify speed split
  stop support surface switch unify update upgrade use validate wire write`)

/** Building verbs that a title often leaves out: "Add dark mode" is the issue "Dark mode". */
export const IMPLIED_VERBS = words('add build create support introduce')

/** Orders that an issue can be opened for, but that beside a pull request are a step of their own. */
export const TASK_VERBS = words(`
  adjust align apply assess benchmark capture choose clarify clear collect compare configure copy cut delete determine
  document download edit ensure execute explain figure fill find flag generate identify import inspect install
  invalidate keep label link list load lock log measure pin plan populate prepare print profile prune read record
  refresh register reproduce reset restore retry return save scale scan seed set sort swap sync test tidy track train
  translate try turn undo uninstall unpin upload warn`)

/** Orders that no closed reference carries out. Many are nouns too, so they count only at the start of a clause. */
export const ERRANDS = words(`
  agree answer approach archive arrange assign back book brief bring buy call cancel check comment commit communicate
  confirm coordinate discuss dispatch draft dry-run escalate file flip flush follow forward gather get give go grant
  hand invite kick launch learn leave let look mark meet mention message note obtain open order pay post present
  promote propose provision pull purge push put raise reach rebuild refund reindex remind renew reopen repeat report
  request respond revisit revoke roll run schedule see send share sign stage submit take talk tear thank trigger wait
  watch wipe`)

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

/** Before one of these, such a word names a thing that an issue can be about: "the release page". */
export const MACHINERY = words(`
  page script scripts workflow pipeline process tooling automation improvements metrics config flow job step template
  form button link logic bug error errors failure fails`)

/** What an issue's problem may occur on: "lost on restart". */
export const OCCASIONS = words('restart reboot rollback')

/** As an order's object, these make it a step after the thread and no title: "try it", "delete the branch". */
export const THREAD_OBJECTS = words('it them branch branches worktree main master')

/** Words that begin like later work and are not. */
export const NOT_LATER_WORK = words('information informative informational')

/** Words that say that something comes besides the reference, or after it. */
export const SEQUELS = words(`
  then afterwards afterward after later next also too plus additionally separately separate besides finally except
  remain remains remaining rest left others another further partial partially partly half todo todos tbd follow same
  outstanding unfinished etc we i you please will once upon merged landed shipped closed done fixed`)

/** Words that may tell of more work, although the description of a problem often has them too. */
export const HINTS = words(`
  but however though although still yet other more only need needs needed want wants must should shall ought requires
  require required pending incomplete caused introduced broke since`)

export const DAYS = words('today tomorrow tonight monday tuesday wednesday thursday friday saturday sunday')

/** The words by which a later sentence goes on about the thread. */
export const PRONOUNS = words("it it's this")

/** Words that say that something is not there yet. */
export const LACK_WORDS = words('not no never missing lacks lacking untested unverified undocumented')

/** After one of those, these say that some work has no reference: "not filed". */
export const TRACKING_WORDS = words('issue ticket pr filed tracked')

export const MERGE_WORDS = words('merge merges merged merging lands landed')

/** What is made once a change is in, and often cites it: "Migration guide (#41)". */
export const BY_PRODUCTS = words(`
  doc docs documentation guide readme notes post blog demo screenshots test tests testing coverage benchmark benchmarks
  cleanup clean-up removal migration migrations feedback comments nits findings suggestions lessons
  retro validation translation`)

/** Words for how a thread stands: its state, its checks, its priority and its size. */
export const STATUS_WORDS = words(`
  open opened ready draft wip progress started unstarted queued new available assigned unassigned mine ours stale
  green red passing passes pass passed failing fails failed flaky clean mergeable conflicts conflict conflicting
  ci checks gate approved approval reviewed unreviewed review reviews reviewer reviewers feedback comments addressed
  rebased awaiting waiting blocked blocker blocking unblocked independent deferred defer optional carried over
  priority urgent critical important high highest medium low lowest top minor major nice trivial easy quick small
  large simple hard effort size estimate estimated est about min mins minute minutes h hr hrs hour hours day days
  bug enhancement feature chore status in is was are it it's its this not no all a an the currently yet
  risk low-risk non-blocking already time eta recommended smallest largest biggest safe still can be proceed immediately
  now change low-effort high-priority low-priority high-value value parked hold on runs parallel code session filed
  created opened newly just very likely probably due for by me
  complete completed completely fully fixed done lands merged`)

/** How a report ends that asks for nothing: "All unit tests passing". */
export const GOOD_STATES = words('passing passed pass green verified tested approves approved addressed resolved')

/** What a thread may still need without that being other work: "needs a rebase". */
export const NEEDS = words('needs need requires wants awaiting for to')

export const BRANCHES = words('main master dev develop trunk branch')

/** When, where and how a finishing order is carried out, besides a branch: "into", "first thing tomorrow". */
export const MANNER_WORDS = words(`
  it them both all to into onto on against first last next now today tomorrow tonight
  asap soon early thing this morning week session before by monday tuesday wednesday thursday friday saturday sunday
  together in order again quickly automatically or close merge
  from that manually through via protected squash as a is duplicate stale obsolete superseded`)

/** What stands before a number and says that it is a thread. */
export const THREAD_WORDS = words('pr prs pull request requests issue issues discussion discussions github gh')

/** The stages of a thread's way to its closing: "Fix CI on #41". */
export const STAGES = words(`
  ci checks conflicts conflict completion rebase review reviews re-review reviewed comments feedback approval
  approved sign-off triage discussion investigation green go-ahead ready pr merge merges merged land lands landed closed`)

/** Orders that move a thread along that way, or watch it move. */
export const STEP_VERBS = words('get drive request mark wait await awaiting check confirm watch monitor respond')

/** The step that starts an issue on that way. The number follows. */
export const FIRST_STEPS = phrases('open a pr for, open pr for, create a pr for, create pr for, submit a pr for')

/** The other words of such a step. */
export const PROCESS_WORDS = words(`
  a the it its is was has as on in of for to that whether draft code failing
  failure failures pass passes status results final cd run any be pending responses monitoring owner team maintainer human user`)

/** Words that only place a clause in its list: "Then merge #41". */
export const LEAD_WORDS = words('then first next now just please also finally todo optionally')

/** What may stand before an order and leaves it the same: "Need to merge #41". */
export const PREFACES = phrases(
  'consider, decide whether to, need to, needs to, ready to, try to, time to, still need to',
)

/** What a list of threads is a list of: "Frontend bugs: #41, #42". */
export const LISTED_THINGS = words('issues prs bugs features fixes items wins candidates backlog queue')

/** Words that head an item or a list of threads and ask for nothing: "Up next:", "Wave 2:". */
export const LABEL_WORDS = words(
  'up task action immediate these following remaining pending step phase wave tier batch option carried focus work',
)

/** The names of fields that describe a thread: "Branch: …", "Root cause: …". */
export const FIELD_NAMES = words(`
  branch file files location link url github author owner assignee label labels title type problem symptom symptoms
  cause impact why context goal description summary area component milestone severity reference source`)

/** The names of fields that say how an issue is to be solved. */
export const PLAN_FIELDS = words('fix approach solution scope plan proposal expected actual acceptance criteria')

/** Words that make a phrase the name of a fault: "Flaky checkout test". */
export const FAULT_WORDS = words(`
  flaky flake broken failing slow stale wrong missing bug crash crashes leak race regression error errors failure
  timeout typo deadlock vulnerability hang hangs glitch fix`)

/** As a clause's second word, these show that its first is no order: "Sync fails offline". */
export const STATING_VERBS = words("is are was isn't doesn't can't cannot fails crashes hangs breaks")

/** After a fault's name, these make the reference its cause and not its cure: "Regression source: #41". */
export const ORIGINS = words('source cause origin culprit suspect')

/** How a remark on a thread starts: "Closes #7", "Depends on the new schema", "Prevents data leaks". */
export const RELATIONS = phrases(`
  do not merge, don't merge, waiting for, waiting on,
  depends on, blocked on, blocked by, gated on, stacked on, part of, related to, relates to, tracked in, blocks,
  unblocks, closes, fixes, resolves, addresses, implements, supersedes, replaces, absorbs, covers, includes, contains,
  next priority, nice to have, see the issue, details in, repro in, described in,
  will close, will auto-close, auto-closes, separate from, added in, found in, split from, targets,
  adds, removes, prevents, improves, enables, affects, reduces`)

/** What stands right before a precondition, or a few words before it. */
export const WAITS = phrases(`
  after, upon, blocked on, blocked by, blocked until, gated on, gated by, gated behind, depends on, depend on,
  depending on, dependent on, waiting on, waiting for, waits on, waits for, wait for, wait on, awaiting, awaits`)

/** The same, but only right before it: "needs #41" and not "needs a test for #41". */
export const WAITS_DIRECTLY = phrases(
  'following, needs, requires, pending, stacked on, on top of, prerequisite, blocked',
)

/** What opens a clause in which any reference is a precondition. */
export const CONDITIONS = phrases('once, when, until, till, if, as soon as')

/** What follows a precondition: "#41 must land first". */
export const COMES_FIRST = phrases(`
  must land, must merge, must be merged, has to land, has to merge, needs to land, needs to merge`)

/** Orders after which "if" and "when" ask a question and set no condition. */
export const ASKING_VERBS = words('check see ask verify confirm decide test know out')

/** After a reference, these make a condition wait for it to go badly: "if #41 is rejected". */
export const SETBACKS = words('not never still fails failed stalls slips breaks rejected reverted abandoned')

/** What is said of a precondition that has been met. */
export const MET_WORDS = words(
  'merges merged lands landed closes closed ships shipped fixed resolved done accepted has been both',
)

export const ARTICLES = words('the a an our my your their its this that these those all any every each it them us')

export const PREPOSITIONS = words(`
  of for from in into on onto at to by with without within via per about against around across alongside under over
  off through like than as vs versus before after until till since during behind between re`)

/** Those that say where a fault or a feature is, and not what it came from. */
export const PLACING_WORDS = words('in on of for with')

export const CONJUNCTIONS = words('and or but nor so if when once while unless because whether which where not no')

/** Verbs that make a reference the subject of a sentence, besides those that end in -s and -ed. */
export const FINITE_VERBS = words(`
  is was were are has have had will would can could may might did does got made broke left took went gave brought
  kept lost set put cut hit built`)

/** Common words of other languages in Latin letters. An item that has one is never struck. */
export const FOREIGN_WORDS = words(`
  und oder dann danach nach noch auch der das den dem ein eine mit von nicht ist neu wenn bitte zu auf im bei
  et puis ensuite le la les des du une avec pour dans sur est pas
  y luego el los las del con para por que una al de en
  e depois os da dos com uma na ao
  poi dopo il della delle degli dei nel sul di che
  daarna het een voor niet
  och sedan att og som oraz potem dan lalu yang untuk ve sonra`)
