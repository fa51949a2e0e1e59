/** The words that tell a reference from the other things that are written as `#12`. */
import { words } from './roles.ts'

/** Series that are never GitHub's. A number after one of these is dropped. */
export const NAMED_SERIES = words('adr rfc rfd pep cve cwe pkcs invoice receipt shipment footnote')

/** "The #1 priority" */
export const RANKED_THINGS = words('priority cause suspect reason risk concern goal rule choice spot complaint')

export const COLOUR_WORDS = words(`
  color colour background bg hex fill stroke border solid accent palette gray grey black white blue green red
  primary theme tint`)

/** What may stand between a colour's word and its value. */
export const COLOUR_LINKS = words('to from is of as be')

/** "Issue 3 refunds" */
export const UNITS = words(`
  second minute min hour day week month year time more other new file line commit test request token refund invoice
  certificate warning`)

/** Things that people count, in the singular. A number after one is doubtful, although some are verbs too. */
export const COUNTED_THINGS = words(`
  advisory alert approach attempt audit batch blocker build candidate card case cause chapter claim comment
  constraint criterion customer day decision deploy deployment diary entry episode error example exercise
  experiment faq figure finding fixme gap goal gotcha hypothesis idea incident invariant item iteration job
  learning lesson level line message migration milestone no note number option order page part patch phase
  pipeline point post principle prio priority proposal question quote rank recommendation release reply report
  request requirement risk round row rule run scenario section session slide slot spec sprint step story suspect
  table task test theory thread ticket todo try user version wave week workflow our my the`)

/** The same in languages that put no space before a number. */
export const COUNTING_CHARACTERS = '项項条條第'

/** Words that a reference often follows, besides the verbs and small words of the lexicon of roles. */
export const LEADS_TO_REFERENCE = words(`
  epic umbrella parent child sub-issue tracking tracker hotfix ref refs cf eg see also then now next only just both
  plus todo fixme up out
  und oder nach siehe von mit zu bei et ou de du voir avec dans y o con ver para por en e em com`)

export const TRACKERS = words(`
  jira linear zendesk freshdesk intercom helpscout salesforce hubspot servicenow sentry bugsnag rollbar datadog
  pagerduty opsgenie asana trello clickup notion redmine trac bugzilla youtrack launchpad phabricator gerrit jenkins
  buildkite circleci helpdesk forum discourse`)

/** Trackers that have pull requests too. */
export const FORGES = words('gitlab bitbucket codeberg gitea forgejo devops')

/** What a tracker calls its entries: "Jira bug #12". */
export const TRACKER_ENTRIES = words('bug epic issue task item error')

/** In a heading, these say that the low numbers under it are a series of their own. */
export const SERIES_HEADINGS = words('finding audit debt risk recommendation comment feedback incident alert')

/** Words that stand where a repository's name could, and are none. */
export const NOT_REPOSITORIES = words(`
  this our my the a an same main own current whole entire local git github up root path url name
  settings and or is in on to for with`)

/** Before one of these, "upstream" is a server that is called and not a repository: "log the upstream error". */
export const UPSTREAM_TRAFFIC = words('error errors response responses timeout timeouts server servers call calls')

/** Words that are joined to a number without naming a repository: "fixes#12". */
export const NOT_SHORT_NAMES = words(`
  pr prs issue issues pull gh the see in of fix fixes close closes merge merged review land draft open bug epic ticket
  discussion discussions upstream`)

/** How branches and folders start, so that `a/b` is no repository. */
export const BRANCHES_AND_FOLDERS = words(`
  feat feature fix bugfix hotfix chore docs perf refactor release review test tests ci origin claude codex src lib apps
  packages scripts and`)

export const FILE_EXTENSIONS = words(
  'md txt htm html ts tsx jsx py rs go rb java json yml yaml toml css sh pdf cpp c h',
)

/** In parentheses after a heading, these rank its items and name no repository. */
export const QUALIFIERS = words(`
  high medium low urgent now next later soon today tomorrow new old open active current backlog todo draft wip minor
  linear parallel major short summary github mine ours all user owner human agent`)

/** No count is followed by one of these, so the 43 of "#41 and 43 before Friday" is a reference. */
export const FOLLOWS_REFERENCE = words(`
  after before once when if in into on to for with from by as too both together first next today tomorrow now are is
  was has have need needs land lands merge merges`)
