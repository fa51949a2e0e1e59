/**
 * What counts as a secret.
 *
 * A log arrives in appends that may end anywhere, and what has arrived is stored at once, redacted. So every rule
 * keeps the lead that names a secret (`ghp_`, `PASSWORD=`) and accepts the marker in place of the secret's start:
 * redacting the stored end together with the next append then gives what redacting the whole log would have. For
 * the same reason no rule may give up a match because of what follows it. Published rule sets match whole secrets
 * only, and cannot be used in this way.
 */
export const MARKER = '[REDACTED]'

/** Start and end, as UTF-16 indexes. */
export type Span = [number, number]

const raw = String.raw
const MARKED = raw`\[REDACTED\]`

/** At least `least` characters of a kind, or the marker, and every one of `rest` that follows. */
const secret = (kind: string, least: number, rest = kind): string => `((?:${MARKED}|${kind}{${least}})${rest}*)`

/** A prefix that starts a word, also behind an escaped line end or a percent escape. */
const atWordStart = (prefix: string): string => raw`${prefix}(?<=(?:^|[^A-Za-z0-9]|\\[nrt]|%[0-9A-F]{2})${prefix})`

const PLAIN_PREFIXES = `(?:${[
  'gh[pousr]_|github_pat_|gl(?:pat|ptt|dt|rt|cbt|soat)-|sk-(?:ant|proj|svcacct|admin|or|lf)-|[sr]k_(?:live|test)_',
  'whsec_|xox[abcdeoprs]-|xapp-|pypi-AgE|AIza|GOCSPX-|do[opr]_v1_|shp(?:at|ca|pa|ss)_|lin_api_|dckr_pat_|tskey-',
  'AGE-SECRET-KEY-|sb_secret_|glsa_|PMAK-|sq0(?:atp|csp)-|pscale_(?:tkn|pw)_|ATATT3|sntry[su]_',
].join('|')})`
/** These also begin ordinary names (`npm_config_cache`), which have no long unbroken run. */
const SHORT_PREFIXES = '(?:sk-|npm_|hf_|gsk_|xai-|pplx-|r8_|sbp_|ntn_|nfp_|dapi|figd_|nvapi-)'
const DOTTED_PREFIXES = raw`(?:ya29\.|SG\.|hv[sb]\.|dp\.(?:pt|st)\.)`
const SECRET_URLS = raw`\/(?:services\/T[A-Z0-9]{6,12}\/|api\/webhooks\/\d{6,20}\/|bot\d{6,12}:)`

const PASSWORD = 'pass(?:word|wd|phrase)'
const KEY = '(?:api|access|secret|private|auth|account|signing|encryption|master|license|client|app)[_-]?key'
const NAME = `(?:${PASSWORD}|secret|token|credentials?|key(?<=${KEY})|_pass|_pwd|_auth|key_base|key-data)`
const NOT_SECRET = '(?!FILE|PATH|DIR|NAME|URL|URI|ID|TYPE|LIMIT|COUNT|LEN|SIZE|TTL|EXPIR|M(?:IN|AX))'
const VARIABLE = `(?:PASS(?:WORD|WD|PHRASE)|SECRET|TOKEN|KEY|CREDENTIALS?|_PASS|_PWD|_PAT|_DSN)(?:_${NOT_SECRET}[A-Z0-9]{1,16}){0,2}`

const NON_VALUES = ['true', 'false', 'null', 'None', 'undefined', 'Bearer', 'Basic', 'process.env', 'os.environ']
const UNFINISHED_NON_VALUES = NON_VALUES.flatMap((word) => [...word].map((_, end) => word.slice(0, end)).slice(4))
/** Leaves out references to a secret, and values that another rule takes by their own lead. */
const IS_VALUE = raw`(?!(?:${NON_VALUES.join('|')})\b|(?:${UNFINISHED_NON_VALUES.join('|')})$|\$[{(A-Z_]|\{\{|----|[=>])`

const BARE = raw`[^\s"'\x60\\\x00-\x1f]`
const WORD = '[\\w+/=~!@#%^&*-]'
const QUOTE = raw`\\?["']`
const ASSIGNED = raw`(?:${QUOTE})?\]?[ \t]{0,8}(?:=>?|:=?)[ \t]{0,8}`
const QUOTED = ['"', "'"].map((quote) => raw`\\?${quote}${IS_VALUE}${secret(raw`[^${quote}\\\x00-\x1f]`, 4)}`).join('|')
/** Behind `name: ` or `name = ` stands code more often than a secret, so the value must look like one. */
const RANDOM = `((?:${WORD}{0,24}${MARKED}|(?=${WORD}{0,23}\\d)${WORD}{6}|${WORD}{32})${BARE}*)`

/** The secret is whichever group took part, and it ends the match. */
const RULES: RegExp[] = [
  new RegExp(
    [
      PLAIN_PREFIXES + secret('[\\w-]', 12),
      atWordStart(SHORT_PREFIXES) + secret('[A-Za-z0-9]', 20, '[\\w-]'),
      atWordStart(DOTTED_PREFIXES) + secret('[\\w-]', 20, '[\\w.-]'),
      atWordStart('A[KS]IA') + secret('[A-Z0-9]', 12),
      `ondeck_${secret('[\\w-]', 32)}`,
      raw`${atWordStart('eyJ')}((?:${MARKED}|[\w-]{8,700}\.[\w-]{4})[\w.-]*)`,
    ].join('|'),
    'g',
  ),
  new RegExp(
    [
      raw`:\/\/[^\s:/@"'[]{0,128}:(?!\d{1,5}[/?#,)]|\$[{(A-Z_])([^\s"'@]{1,256}(?:@[^\s"'@/]{1,64}){0,4})(?=@)`,
      raw`\/pair\?code=${secret('[\\w%-]', 4)}`,
      SECRET_URLS + secret('[\\w/-]', 12),
    ].join('|'),
    'g',
  ),
  new RegExp(
    [
      `${VARIABLE}(?:${ASSIGNED}(?:${QUOTED})|=${IS_VALUE}${secret(BARE, 4)}|${ASSIGNED}${IS_VALUE}${RANDOM})`,
      raw`Bearer ${secret('[\\w.~+/=-]', 16)}`,
      raw`curl [^\n]{0,200}?(?:-u|--user) ["']?[\w.@-]{1,64}:${IS_VALUE}${secret(BARE, 4)}`,
    ].join('|'),
    'g',
  ),
  new RegExp(
    [
      `${NAME}(?:${ASSIGNED}(?:${QUOTED})|=${IS_VALUE}${secret(BARE, 4)}|${ASSIGNED}(?<!\\w:)${IS_VALUE}${RANDOM})`,
      `${PASSWORD}: ${IS_VALUE}${secret(WORD, 10, BARE)}`,
      raw`--(?:password|token|api-key) (?!-)${IS_VALUE}${RANDOM}`,
      raw`authorization${ASSIGNED}(?:${QUOTE})?(?:bearer|basic|token) ${secret('[\\w.~+/=-]', 8)}`,
    ].join('|'),
    'gi',
  ),
]

const KEY_HEADER = /-----BEGIN [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?-----/g
// Between the lines of a key stand line numbers, diff signs, timestamps, quotes or escaped line ends.
const KEY_LINE = new RegExp(
  raw`((?:(?!-----)[\s\S]){0,160}?)(?:${MARKED}|(?<!\\)[A-Za-z0-9+/]{24})[A-Za-z0-9+/=]*`,
  'y',
)
const KEY_REST = /(?:(?!-----)[\s\S]){0,160}?(?=(?:\s|\\[nr]){0,8}-----END)/y

function privateKeySpans(text: string, spans: Span[]): void {
  for (let header = KEY_HEADER.exec(text); header; header = KEY_HEADER.exec(text)) {
    const body = header.index + header[0].length
    KEY_LINE.lastIndex = body
    const first = KEY_LINE.exec(text)
    if (!first) continue
    let end = KEY_LINE.lastIndex
    while (KEY_LINE.test(text)) end = KEY_LINE.lastIndex
    KEY_REST.lastIndex = end
    spans.push([body + (first[1]?.length ?? 0), KEY_REST.test(text) ? KEY_REST.lastIndex : end])
  }
}

/** The secrets of a text without escape codes that are not yet redacted: in order, and apart from each other. */
export function secretSpans(text: string): Span[] {
  const found: Span[] = []
  for (const rule of RULES) {
    // Not matchAll, which copies the expression: that costs more than searching a short text.
    for (let match = rule.exec(text); match; match = rule.exec(text)) {
      const end = match.index + match[0].length
      found.push([end - (match.findLast((group) => group !== undefined)?.length ?? 0), end])
    }
  }
  privateKeySpans(text, found)

  const merged: Span[] = []
  for (const span of found.sort((one, other) => one[0] - other[0])) {
    const last = merged.at(-1)
    if (last && span[0] <= last[1]) last[1] = Math.max(last[1], span[1])
    else merged.push(span)
  }
  return merged.filter(([start, end]) => text.slice(start, end) !== MARKER)
}

const SECRET_FIELD = new RegExp(`${NAME}$`, 'i')
const SECRET_VARIABLE = new RegExp(`${VARIABLE}$`)

/** Whether a JSON member of this name holds a secret. */
export const isSecretField = (name: string): boolean => SECRET_FIELD.test(name) || SECRET_VARIABLE.test(name)
