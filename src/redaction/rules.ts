/**
 * What counts as a secret.
 *
 * A log arrives in appends that may end anywhere, and what has arrived is stored at once, redacted. So every rule
 * keeps the lead that names a secret (`ghp_`, `PASSWORD=`) and accepts the marker in place of the secret's start:
 * redacting the stored end together with the next append then gives what redacting the whole log would have. For
 * the same reason no rule may give up a match because of what follows it. Published rule sets match whole secrets
 * only, and cannot be used in this way.
 */

export interface Rule {
  /** Literal texts, of three characters or more, that a match begins with. */
  leads: string[]
  /** Sticky. The secret is whichever group took part, and it ends the match. */
  pattern: RegExp
}

const raw = String.raw
export const MARKED = raw`\[REDACTED\]`

const either = (leads: string[]): string => `(?:${leads.join('|').replace(/[.?]/g, '\\$&')})`

/** @param leads Separated by spaces. */
function rule(leads: string, rest: string, { before = '', flags = '' } = {}): Rule {
  return { leads: leads.split(' '), pattern: new RegExp(before + either(leads.split(' ')) + rest, `${flags}y`) }
}

/** At least `least` characters of a kind, or the marker, and every one of `rest` that follows. */
const secret = (kind: string, least: number, rest = kind): string => `((?:${MARKED}|${kind}{${least}})${rest}*)`

/** At the start of a word, also behind an escaped line end or a percent escape. */
const STARTS_WORD = { before: raw`(?<=^|[^A-Za-z0-9]|\\[nrt]|%[0-9A-F]{2})` }
const ANY_CASE = { flags: 'i' }

const TOKEN_PREFIXES = [
  'ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- glptt- gldt- glrt- glcbt- glsoat- glsa_ pypi-AgE dckr_pat_',
  'sk-ant- sk-proj- sk-svcacct- sk-admin- sk-or- sk-lf- sk_live_ sk_test_ rk_live_ rk_test_ whsec_ sq0atp- sq0csp-',
  'xoxa- xoxb- xoxc- xoxd- xoxe- xoxp- xoxr- xoxs- xapp- AIza GOCSPX- dop_v1_ doo_v1_ dor_v1_ tskey- ATATT3 PMAK-',
  'shpat_ shpca_ shppa_ shpss_ lin_api_ sb_secret_ pscale_tkn_ pscale_pw_ sntrys_ sntryu_ AGE-SECRET-KEY-',
].join(' ')
/** These also begin ordinary names (`npm_config_cache`), which have no long unbroken run. */
const SHORT_PREFIXES = 'sk- npm_ hf_ gsk_ xai- pplx- r8_ sbp_ ntn_ nfp_ dapi figd_ nvapi-'

const NAMES = 'password passwd passphrase secret token credential credentials _pass _pwd _auth key_base key-data'
/** `key` alone is too common a name. */
const KIND_OF_KEY = '(?<=(?:api|access|secret|private|auth|account|signing|encryption|master|license|client|app)[_-]?)'
const VARIABLES = 'PASSWORD PASSWD PASSPHRASE SECRET TOKEN KEY CREDENTIAL CREDENTIALS _PASS _PWD _PAT _DSN'
const SUFFIX = '(?:_(?!FILE|PATH|DIR|NAME|URL|URI|ID|TYPE|LIMIT|COUNT|LEN|SIZE|TTL|EXPIR|MIN|MAX)[A-Z0-9]{1,16}){0,2}'

const NON_VALUES = ['true', 'false', 'null', 'None', 'undefined', 'Bearer', 'Basic', 'process.env', 'os.environ']
/** Also their starts at the end of the text, from the length on at which a value is taken. */
function noneOf(words: string[]): string {
  const unfinished = words.flatMap((word) => [...word].map((_, end) => word.slice(0, end)).slice(4))
  return raw`(?!(?:${words.join('|')})\b|(?:${unfinished.join('|')})$)`
}
/** Leaves out references to a secret, and values that another rule takes by their own lead. */
const IS_VALUE = raw`${noneOf(NON_VALUES)}(?!\$[{(A-Z_]|\{\{|----|[=>])`

const BARE = raw`[^\s"'\x60\\\x00-\x1f]`
const WORD = '[\\w+/=~!@#%^&*-]'
const QUOTE = raw`\\?["']`
const ASSIGNED = raw`(?:${QUOTE})?\]?[ \t]{0,8}(?:=>?|:=?)[ \t]{0,8}`
const QUOTED = ['"', "'"].map((quote) => raw`\\?${quote}${IS_VALUE}${secret(raw`[^${quote}\\\x00-\x1f]`, 4)}`).join('|')
/** Behind `name: ` or `name = ` stands code more often than a secret, so the value must look like one. */
const RANDOM = `((?:${WORD}{0,24}${MARKED}|(?=${WORD}{0,23}\\d)${WORD}{6}|${WORD}{32})${BARE}*)`

const VALUE = `(?:${ASSIGNED}(?:${QUOTED})|=${IS_VALUE}${secret(BARE, 4)}|${ASSIGNED}(?<!\\w:)${IS_VALUE}${RANDOM})`
const CREDENTIAL = '[\\w.~+/=-]'

/** What follows a flag in prose and in help texts. */
const PROSE = 'flag flags option options argument parameter switch string value PASSWORD password instead when with'
/** A command's argument that is a secret by its place, whatever it looks like. */
const ARGUMENT = `(?:${QUOTED}|(?![-<])${noneOf(PROSE.split(' '))}${IS_VALUE}${secret(BARE, 4)})`
/** Other arguments of the same command, which may go on over several lines, up to the space before a flag. */
const ARGUMENTS = raw`(?=[ \t])(?:[^\n|;&]|(?<=\\\r?)\n|(?<=\S)[;&](?=\S)){0,400}?[ \t]`
const GAP = raw`\s{1,16}`
const NETRC_LOGIN = raw`login${GAP}(?!(?:and|or)\s)\S{1,128}`
const SECRET_NAME = `${either(NAMES.split(' '))}|${KIND_OF_KEY}key`

export const RULES: Rule[] = [
  rule(TOKEN_PREFIXES, secret('[\\w-]', 12)),
  rule(SHORT_PREFIXES, secret('[A-Za-z0-9]', 20, '[\\w-]'), STARTS_WORD),
  rule('ya29. SG. hvs. hvb. dp.pt. dp.st.', secret('[\\w-]', 20, '[\\w.-]'), STARTS_WORD),
  rule('AKIA ASIA', secret('[A-Z0-9]', 12), STARTS_WORD),
  rule('eyJ', raw`((?:${MARKED}|[\w-]{8,700}\.[\w-]{4})[\w.-]*)`, STARTS_WORD),
  rule('ondeck_', secret('[\\w-]', 32)),
  rule('/pair?code=', secret('[\\w%-]', 4)),
  rule('://', raw`[^\s:/@"'[]{0,128}:(?!\d{1,5}[/?#,)]|\$[{(A-Z_])([^\s"'@]{1,256}(?:@[^\s"'@/]{1,64}){0,4})(?=@)`),
  // Slack's and Discord's webhooks, and Telegram's bots.
  rule('/services/T /api/webhooks/ /bot', raw`[A-Z0-9]{6,20}[/:]${secret('[\\w/-]', 12)}`),
  rule(VARIABLES, SUFFIX + VALUE),
  rule(VARIABLES, `${SUFFIX}: ${IS_VALUE}${secret(WORD, 12, BARE)}`),
  rule(NAMES, VALUE, ANY_CASE),
  rule('key', VALUE, { ...ANY_CASE, before: KIND_OF_KEY }),
  rule('password passwd passphrase', `: ${IS_VALUE}${secret(WORD, 10, BARE)}`, ANY_CASE),
  rule('--token --api-key', ` (?!-)${IS_VALUE}${RANDOM}`),
  rule('--password --passwd --passphrase', ` {1,8}${ARGUMENT}`),
  rule(
    'config',
    raw`(?:ure)? set (?:--\S{1,40} (?:\S{1,40} )?)?\S{0,120}?(?:${SECRET_NAME}) {1,8}${ARGUMENT}`,
    ANY_CASE,
  ),
  rule('mysql mariadb', `[a-z-]{0,8}${ARGUMENTS}-p${ARGUMENT}`, { before: `${STARTS_WORD.before}(?<!lib/|name )` }),
  rule('login', `${ARGUMENTS}-p[ =]?${ARGUMENT}`, {
    before: raw`(?<=\b(?:docker|podman|buildah|skopeo|nerdctl|oras|registry|az|oc|cf) )`,
  }),
  rule('sshpass', `(?: -v)? -p ?${ARGUMENT}`),
  rule('redis-cli', `${ARGUMENTS}-a ${ARGUMENT}`),
  // A netrc entry, on one line or several.
  rule('machine', raw`${GAP}(?:\S{1,128}${GAP}${NETRC_LOGIN}|[\w-]{1,64}\.\S{1,128})${GAP}password${GAP}${ARGUMENT}`),
  rule('default', `${GAP}${NETRC_LOGIN}${GAP}password${GAP}${ARGUMENT}`, { before: raw`(?<=^|\n)` }),
  rule('Bearer', ` ${secret(CREDENTIAL, 16)}`),
  rule('authorization', `${ASSIGNED}(?:${QUOTE})?(?:bearer|basic|token) ${secret(CREDENTIAL, 8)}`, ANY_CASE),
  rule('cookie:', raw` [\w.-]{1,64}=${secret(raw`[^"'\\\x00-\x1f]`, 16)}`, ANY_CASE),
  rule('-Signature= &sig= ?sig=', secret('[\\w%+/=-]', 16)),
  rule('<password>', secret('[^<\\s]', 4), ANY_CASE),
  rule(
    'curl',
    raw`(?= )(?:[^\n]|(?<=\\\r?)\n){0,400}?\s(?:-[a-zA-Z]{0,6}u ?|--(?:proxy-)?user[ =])(?:${QUOTE})?[\w.@+/{}$-]{0,64}:(?!//)${IS_VALUE}${secret(BARE, 4)}`,
  ),
]

const SECRET_FIELD = new RegExp(`(?:${SECRET_NAME})$`, 'i')
const SECRET_VARIABLE = new RegExp(`${either(VARIABLES.split(' '))}${SUFFIX}$`)

/** Whether a JSON member of this name holds a secret. */
export const isSecretField = (name: string): boolean => SECRET_FIELD.test(name) || SECRET_VARIABLE.test(name)
