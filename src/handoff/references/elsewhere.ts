/** Words that put a bare number in doubt: it may be another repository's, or another tracker's. */
import type { Names } from './names.ts'

const TRACKERS =
  'jira|linear|zendesk|freshdesk|intercom|helpscout|salesforce|hubspot|servicenow|sentry|bugsnag|rollbar|datadog|pagerduty|opsgenie|asana|trello|clickup|notion|redmine|trac|bugzilla|youtrack|launchpad|phabricator|gerrit|gitlab|bitbucket|codeberg|gitea|devops|jenkins|buildkite|circleci|helpdesk'
const TRACKER_BEFORE = new RegExp(`\\b(?:${TRACKERS})(?:'s)?:?(?: (?:bug|epic|issue|task|item|error)s?)? $`, 'i')
const TRACKER_AFTER = new RegExp(`^ (?:(?:in|on|at|from) (?:the |our )?|\\()(?:${TRACKERS})\\b`, 'i')
const NUMBERED_ELSEWHERE =
  /\b(?:ticket|card|story|stories|incident|alert|advisory|pipeline|workflow|deployment|migration|proposal|spec|error|(?<!feature )request)s?(?: id)?:? $/i
/** At the start of an item these are orders: "Deploy #41". */
const NOUN_OR_ORDER = /\w (?<!\b(?:and|then|to|or) )(?:deploy|release|report|quote|claim|message|thread|patch)s? $/i
/** Capitals mark the name of a series or a product: "KB #12", "Check Acme #12". */
const NAME_BEFORE = /(?<![\w./-])([A-Z]{2,}s?|(?<=[a-z] )[A-Z][A-Za-z]+) $/
const PLAIN_WORD =
  /^(?:github|prs?|issue|bug|epic|feature|draft|wip|fix|merge|land|close|review|ship|finish|rebase|see|done|open|new|urgent|blocked|and|or|not|then|on|by|for|in|of|to|after|before)(?:e?[sd])?$/i

/**
 * Whether the words around a number suggest that something other than GitHub gave it.
 *
 * @param word The "PR" or "issue" that it was written with.
 */
export function mayBeForeign(word: string | undefined, before: string, after: string): boolean {
  if (word && !/^issue/i.test(word)) return /\b(?:gitlab|bitbucket|codeberg|gitea|devops) $/i.test(before)
  if (TRACKER_BEFORE.test(before) || TRACKER_AFTER.test(after)) return true
  if (word) return false
  const name = NAME_BEFORE.exec(before)?.[1]
  return NUMBERED_ELSEWHERE.test(before) || NOUN_OR_ORDER.test(before) || (name !== undefined && !PLAIN_WORD.test(name))
}

/** Whether a word is the short or full name of a repository other than `here`. */
function isOther(word: string, names: Names, here: string | null): boolean {
  const lower = word.toLowerCase()
  const short = lower.split('/').at(-1) ?? ''
  if (short === lower) return names.get(lower) !== undefined && names.get(lower)?.repository !== here
  return lower !== here && (lower === names.get(short)?.repository || lower === names.sibling(short))
}

const LAST_WORDS = /(?:(?<![\w./#'’-])[\w./-]+(?:['’]s)?:? \(?){1,3}$/
const NEW_PHRASE = /^(?:and|then|after|before|once|when|until|for|with|to|in|on|by|per|via)$/i

/** Whether another repository's name opens the phrase that a number ends: "api draft PR #12". */
export function followsOtherName(before: string, names: Names, here: string | null): boolean {
  const words = LAST_WORDS.exec(before)?.[0].match(/[\w./-]+/g) ?? []
  const phrase = words.slice(words.findLastIndex((word) => NEW_PHRASE.test(word)) + 1)
  return phrase.some((word) => isOther(word, names, here))
}

const NAME = String.raw`(?<![\w./-])([\w./-]{0,139}\w)`
const REPO = String.raw`repo(?:sitory|sitories|s)?\b(?!-)`
const PLACE = '(?:in|on|at|of|for|from|to|into|against)'
/** Each says that its name is a repository's, known or not. */
const CALLED = [
  `\\b(?:${PLACE}|the|their) ${NAME}(?:['’]s)? ${REPO}`,
  `${NAME} ${REPO}(?=[:,)\\]]| [—–-] |['’]s| (?:PR|issue|#))`,
  `\\b${PLACE} (?:the )?${REPO} ${NAME}`,
  `(?<!\\w )\\b${REPO}: ${NAME}`,
  `\\b${REPO} ${NAME}[:,)]`,
].map((source) => new RegExp(source, 'gi'))
/** Each counts only if its name is known as a repository's. */
const BESIDE = [`\\b(?:in|on|at) (?:the )?${NAME}(?=$|[^\\w#/-])`, `${NAME} ${REPO}`, `\\b${REPO} ${NAME}`].map(
  (source) => new RegExp(source, 'gi'),
)
const NO_NAME =
  /^(?:this|our|my|the|an?|same|main|own|current|whole|entire|local|git|github|up|root|settings|and|or|is|in|on|to|for|with)$/i
const NUMBER_BEFORE = /#\d+ $|\b(?:PR|issue) \d+ $/i
const NUMBER_AFTER = /^(?: repo\w*)? (?:(?:PR|issue)s? #?|#)\d/i

/** Whether an item speaks of a repository other than `here`, so that its bare numbers may be that one's. */
export function speaksOfOther(text: string, names: Names, here: string | null): boolean {
  if (/(?<![\w/-])upstream\b(?![/#-])/i.test(text)) return true
  const says = (pattern: RegExp, called: boolean): boolean =>
    [...text.matchAll(pattern)].some(({ 0: phrase, 1: name = '', index }) => {
      if (!isOther(name, names, here))
        return called && !NO_NAME.test(name) && !names.get(name) && name.toLowerCase() !== here
      // Right beside a number, a known name places that one and says nothing of the others.
      const end = index + phrase.length
      return (
        !NUMBER_BEFORE.test(text.slice(Math.max(0, index - 20), index)) && !NUMBER_AFTER.test(text.slice(end, end + 30))
      )
    })
  return CALLED.some((pattern) => says(pattern, true)) || BESIDE.some((pattern) => says(pattern, false))
}
