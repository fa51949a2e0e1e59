import { either, endOf, groupAt, MARKED, matchesAt, type Rule, raw, sticky, words } from './rule.ts'

/** @param rest Its only group is the secret, and ends the match. */
function token(leads: string, rest: string, { before = '', flags = '' } = {}): Rule {
  // Most texts need few of the patterns, and making them all would delay a first paint.
  let pattern: RegExp | undefined
  return {
    leads: words(leads),
    find(text, at, spans) {
      pattern ??= sticky(before + either(words(leads)) + rest, flags)
      const secret = groupAt(pattern, text, at)
      if (!secret) return at
      spans.push([pattern.lastIndex - secret.length, pattern.lastIndex])
      return pattern.lastIndex
    },
  }
}

/** At least `least` characters of a kind, or the marker, and every one of `rest` that follows. */
const secret = (kind: string, least: number, rest = kind): string => `((?:${MARKED}|${kind}{${least}})${rest}*)`

/** At the start of a word, also behind an escaped line end or a percent escape. */
const STARTS_WORD = { before: raw`(?<=^|[^A-Za-z0-9]|\\[nrt]|%[0-9A-F]{2})` }
const ANY_CASE = { flags: 'i' }

const PREFIXES = [
  'ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- glptt- gldt- glrt- glcbt- glsoat- glsa_ pypi-AgE dckr_pat_',
  'sk-ant- sk-proj- sk-svcacct- sk-admin- sk-or- sk-lf- sk_live_ sk_test_ rk_live_ rk_test_ whsec_ sq0atp- sq0csp-',
  'xoxa- xoxb- xoxc- xoxd- xoxe- xoxp- xoxr- xoxs- xapp- AIza GOCSPX- dop_v1_ doo_v1_ dor_v1_ tskey- ATATT3 PMAK-',
  'shpat_ shpca_ shppa_ shpss_ lin_api_ sb_secret_ pscale_tkn_ pscale_pw_ sntrys_ sntryu_ AGE-SECRET-KEY-',
  'xkeysib- xsmtpsib- lsv2_pt_ lsv2_sk_ shippo_live_ shippo_test_ NRAK- NRII- sgp_ squ_ sqp_ sqa_ bkua_ CCIPAT_',
  'gloas- glft- glagent- CLOJARS_ HRKU- SWMTKN- sbp_v0_ NRBR- NRJS-',
].join(' ')
/** These also begin ordinary names (`npm_config_cache`), which have no long unbroken run. */
const SHORT_PREFIXES =
  'sk- sk_ npm_ hf_ gsk_ xai- pplx- r8_ sbp_ ntn_ nfp_ dapi figd_ nvapi- pul- rubygems_ tvly- key- pat- phx_ pcsk_'
const CREDENTIAL = raw`[\w.~+/=-]`
/** Not a port, and not a variable. */
const URL_PASSWORD = raw`(?!\d{1,5}[/?#,)]|\$[{(A-Z_]|[<{*])([^\s"'@]{1,256}(?:@[^\s"'@/]{1,64}|@[^\s"'@.:]{1,64}){0,4})`

// Between the lines of a key stand line numbers, diff signs, timestamps, quotes or escaped line ends.
const KEY_LINE = new RegExp(
  raw`((?:(?!-----)[\s\S]){0,160}?)(?:${MARKED}|(?<!\\)[A-Za-z0-9+/]{24})[A-Za-z0-9+/=]*`,
  'y',
)
const KEY_REST = /(?:(?!-----)[\s\S]){0,160}?(?=(?:\s|\\[nr]){0,8}-----END)/y

const KEY_HEADER = sticky('-----BEGIN [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?-----')

/** A private key's whole body is one secret. */
const PRIVATE_KEY: Rule = {
  leads: ['-----BEGIN'],
  find(text, at, spans) {
    if (!matchesAt(KEY_HEADER, text, at)) return at
    const body = KEY_HEADER.lastIndex
    KEY_LINE.lastIndex = body
    const first = KEY_LINE.exec(text)
    if (!first) return at
    let end = KEY_LINE.lastIndex
    while (KEY_LINE.test(text)) end = KEY_LINE.lastIndex
    spans.push([body + (first[1]?.length ?? 0), Math.max(end, endOf(KEY_REST, text, end))])
    return end
  },
}

const DSN_PASSWORD = sticky(raw`(?<=[\w-]:([^\s"'@:]{4,128}))@(?:tcp|unix)\(`)

/** Go's form of a database's address: user:password@tcp(host)/name. */
const DSN: Rule = {
  leads: ['@tcp(', '@unix('],
  find(text, at, spans) {
    const password = groupAt(DSN_PASSWORD, text, at)
    if (password && !/^[$%{<]/.test(password)) spans.push([at - password.length, at])
    return at
  },
}

/** Secrets that are known by their own form, or by their place in an address or a header. */
export const TOKEN_RULES: Rule[] = [
  token(PREFIXES, secret(raw`[\w-]`, 12)),
  token(SHORT_PREFIXES, secret('[A-Za-z0-9]', 20, raw`[\w-]`), STARTS_WORD),
  token('ya29. SG. hvs. hvb. dp.pt. dp.st.', secret(raw`[\w-]`, 20, raw`[\w.-]`), STARTS_WORD),
  token('AKIA ASIA', secret('[A-Z0-9]', 12), STARTS_WORD),
  token('eyJ', secret(raw`[\w-]`, 16, raw`[\w.-]`), { before: `${STARTS_WORD.before}(?<!base64,)` }),
  // Microsoft Entra's client secrets, whose `~` and `.` break up what would be a random string.
  token('7Q~ 8Q~', secret(raw`[\w.~-]`, 16)),
  token('ondeck_', secret(raw`[\w-]`, 32)),
  token('/pair?code=', secret(raw`[\w%-]`, 4)),
  token('://', raw`[^\s:/@"']{0,128}:${URL_PASSWORD}(?=@)`),
  token('://', raw`[\w.+-]{1,64}@[\w.-]{1,64}:([^\s"'@/]{4,256})(?=@)`),
  // A line of PostgreSQL's password file.
  token(':5432: :6543:', raw`(?:[\w.*-]{1,64}:){2}${secret(raw`[^\s"'\\]`, 4)}`),
  // A token in place of the user's name.
  token('://', raw`((?=[a-zA-Z_-]{0,64}\d)[\w%-]{16,256})(?=@|:(?:x-oauth-basic|x|${MARKED})?@)`),
  // Slack's and Discord's webhooks, and Telegram's bots.
  token('/services/T /workflows/T /triggers/T /api/webhooks/ /bot', `[A-Z0-9]{6,20}[/:]${secret(raw`[\w/-]`, 12)}`),
  token('Bearer bearer', ` ${secret(CREDENTIAL, 16)}`),
  token(
    'authorization',
    raw`[\\"'\]]{0,4} {0,8}[:=,]>? {0,8}[\\"']{0,4}(?:bearer|basic|token|api-?key|key|bot|ssws|oauth) ${secret(CREDENTIAL, 8)}`,
    ANY_CASE,
  ),
  token('cookie:', raw` [\w.-]{1,64}=${secret(raw`[^"'\\\x00-\x1f]`, 16)}`, ANY_CASE),
  token('-Signature= &sig= ?sig=', secret(raw`[\w%+/=-]`, 16)),
  // The hash of a password, which can be attacked at leisure.
  token('$2a$ $2b$ $2y$ $1$ $5$ $6$ $y$ $apr1$ $argon2', secret(raw`[\w./$=,+]`, 16)),
  PRIVATE_KEY,
  DSN,
]
