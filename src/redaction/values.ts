import { MARKER } from '../text/marker.ts'
import { isUpperCase, secrecyOf, wordsOfName } from './names.ts'
import { looksRandom } from './random.ts'
import { either, endOf, groupAt, MARKED, matchesAt, raw, sticky, type TextSpan } from './rule.ts'
import { COMMON_WORDS, NON_VALUES, NUMBERED_TERMS, PROGRAMS } from './vocabulary.ts'

/** How much a value looks like a secret. The less its surroundings say, the more it must. */
export const LOOK = {
  /** A placeholder, a reference to a secret, a path or code. */
  none: 0,
  /** `postgres`, but also `required`. */
  anything: 1,
  /** `swordfish` */
  word: 2,
  /** `correcthorsebattery` */
  longWord: 3,
  /** `hunter22` */
  mixed: 4,
  /** Hexadecimal, a UUID, or random. */
  generated: 5,
  /** No value is enough. */
  never: 6,
} as const
export type SecretLook = (typeof LOOK)[keyof typeof LOOK]

const SHORTEST = 4
/** A value is judged by its start, so that hostile text cannot have one stretch read again and again. */
const JUDGED_CHARS = 128

/** A quote, also as it is escaped in JSON inside JSON, and in HTML. */
export const QUOTE = raw`(?:\\{0,7}["'\x60]|&quot;)`
/** From the end of a command's line to its output, where that is one word. An agent describes its command in between. */
export const PRINTED = raw`(?:\r?\n|\n(?:[^\n]{1,120}\n)?\n)(?=\S{1,200}(?:[\r\n]|$))`
const OPENING = sticky(raw`(?:[bfruNEL@](?=["']))?(?:"""|'''|${QUOTE}|[“‘«「])`)
/** The quote before a value has closed a string: `"password=" + password`. */
const CONTINUES_CODE = /^(?:[\s,;)\]}]|\.\w+\(|\+\s?\w+\s?[+)])/

/** The text of a value, up to where it is judged and up to its end. */
const extent = (character: string): RegExp[] => [sticky(`${character}{0,${JUDGED_CHARS}}`), sticky(`${character}*`)]
const within = (closers: string): RegExp[] =>
  extent(raw`(?:(?!&quot;)[^${closers}\\\x00-\x1f]|\\[^\\n"'\x00-\x1f]|\\\\(?![\\"']))`)
const EXTENTS: Record<string, RegExp[]> = {
  "'": within("'"),
  '"': within('"'),
  '`': within('`'),
  typographic: within('”’»」'),
  // The next parameter of a query or connection string ends a value, and so does a closing tag.
  bare: extent(raw`(?:(?![;&,][\w ]{1,24}=|</|\)?\]\(|&[a-z]{2,4};)[^\s"'\x60\\\x00-\x1f│，。])`),
}
const TRAILING_PUNCTUATION = /(?:[.,;:)}]|\*\*|(?<!REDACTED)\]){1,4}$/

const REFERENCE = /^(?:\$[{(]|\$[A-Z_][A-Z\d_]*\b|\$[a-z_][a-zA-Z_:]*$|\{[{\w]*\}|\{\{|#\{|%[\w(]+[%)]|%[sd]\b|[=>]|--)/
const PLACEHOLDER =
  /^(?:<[^>]*(?:>|$)|\[[\w ]*\]?$|\([a-z]*(?:[ )]|$)|your[ _-]|(?:\w+[_-])?(?:x{3,}|\*{3,}|\.{3}|…)$|[^a-z\d\xc0-\u1fff\u3040-\ud7ff]*$)/i
const LOCATION =
  /^(?:(?:~|\.{1,2})\/|\/[a-z.][a-z\d._-]*(?:\/|$)|\/Users\/|[A-Z]:\\|[a-z+]+:\/\/|arn:|[\w./-]+\.(?:pem|key|json|ya?ml|txt|md|[jt]sx?|py|go|rs|sh|env)\b)/
const CALL = /^[!&*(@]*[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[\w$]+)*!?(?:\(|\[(?!\w*\d\w*[a-z])|<[A-Za-z])|^[[{(]/
const MEMBER = /^[!&*@]?[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][A-Za-z_$]*)+!?$/
const NAME = /^[&*@:]?[A-Za-z_][A-Za-z_]*$/
/** Not the `;` or `,` between the settings of a connection string. */
const ENDS_EXPRESSION = sticky(raw`[)}]|,(?!\w+=)|(?<!=[\w.]{1,64});`)
/** A bracket that its line leaves open, with text behind it, is a character of a password. */
const OPEN_BRACKET = /[([{][^)\]}]*[^([{)\]}]$/
/** In minified code, more follows without a space. */
const MINIFIED = /^[A-Za-z_$.]+(?:=>|[,;)}].*[.:=(){}])/

const HEXADECIMAL = /^(?:0x)?(?=.*\d)[\da-f-]{20,}$|^(?=.*\d)(?=.*[a-f])[\da-f]{16,}$/i
const TERM = new RegExp(
  raw`^(?:${either(NUMBERED_TERMS)}[-_]?\d+(?:[-_.][\w.-]*|[a-z]{0,5})|1password|[#v^~]?\d[\d.:/TZ-]*(?:[a-z%]{0,2}|days?|min|bits?|bytes)|0x[\da-f]+[ul]*)$`,
  'i',
)
/** `us-east-1`, `TLS_1_3`, `src/v2`, `me@example.com` */
const PHRASE = /^(?:[a-z]+\d?[a-z]*|\d|[A-Z]+\d?)(?:[-_./@:](?:[a-z]+\d?[a-z]*|\d|[A-Z]+\d?))+$/
/** `name=value`, `*emphasis*`, `get_sha256_digest` */
const NOTATION = /^(?:[a-z_-]+|[A-Z][A-Z_]+)=|^\*[A-Za-z]+\*?$|^[A-Za-z][A-Za-z\d]*(?:_[A-Za-z\d]+)+_[A-Za-z]+$/
/** `acme/web#41`, `PR#41`, `ENG-1234` */
const ISSUE = /^(?:[\w.-]+\/[\w.-]+#|(?:PR|pr|GH|gh|[Ii]ssue)#|[A-Z]{2,6}-)\d{1,6}$/
const SHORT_COMMIT_ID = /^[\da-f]{7,8}$/
/** `correct-horse-battery`, `kitchen-table-1` */
const JOINED_WORDS = /^[a-z]{3,}(?:-[a-z]{3,})+-(?:[a-z]{3,}|\d+)$/
/** `x|+P}9a;Lq~v7`, as a generator of passwords makes them, spaces among them. */
const SCRAMBLED = /^(?=.*\d)(?=.*[a-z])(?=.*[A-Z])(?:[^!#$%^&*+~@|?]*[!#$%^&*+~@|?]){4}/
const INFLECTED = /^[A-Za-z][a-z]*(?:-[a-z]+)?(?:[^e]ed|ing|ions?|ly|ble|ful|ment|where)$/

const isCommon = (word: string): boolean => COMMON_WORDS.includes(word.toLowerCase())

/** Whether a value without quotes, which ends at `end` in the text, is an expression. */
function isCode(value: string, text: string, end: number): boolean {
  if (text[end] === '\n' && /\d/.test(value) && OPEN_BRACKET.test(value)) return false
  if (CALL.test(value) || MINIFIED.test(value)) return true
  const isMember = MEMBER.test(value)
  if (!isMember && !NAME.test(value)) return false
  if (looksRandom(value) && value.length >= 16) return false
  const namesSecret = wordsOfName(value).length > 1 && secrecyOf(value) !== undefined
  return (
    namesSecret ||
    matchesAt(ENDS_EXPRESSION, text, end) ||
    (isMember && /^(?:self|this|process|os|var|env|_\w+)\./.test(value))
  )
}

/** One common word does not make a sentence of `correct horse battery staple`. */
function lookOfWords(value: string): SecretLook {
  const parts = value.split(' ')
  const mayBePassphrase = parts.length > 2 && /^[a-z ]+$/.test(value) && parts.every((part) => part.length > 3)
  if (parts.filter(isCommon).length > (mayBePassphrase ? 1 : 0)) return LOOK.none
  return SCRAMBLED.test(value) ? LOOK.mixed : LOOK.word
}

export function lookOf(value: string): SecretLook {
  if (value.length < SHORTEST || value.includes(MARKER) || NON_VALUES.includes(value.toLowerCase())) return LOOK.none
  if (REFERENCE.test(value) || PLACEHOLDER.test(value) || LOCATION.test(value)) return LOOK.none
  if (value.includes(' ')) return lookOfWords(value)
  if (HEXADECIMAL.test(value)) return LOOK.generated
  // The name of the variable that holds the secret.
  if (isUpperCase(value) && value.includes('_') && secrecyOf(value)) return LOOK.none
  if (isCommon(value) || INFLECTED.test(value)) return LOOK.anything
  if (/^\d{6,}$/.test(value)) return LOOK.word
  if (TERM.test(value) || ISSUE.test(value)) return LOOK.anything
  if (value.length >= 16 && /^[\w+/=.~:|-]+$/.test(value) && looksRandom(value)) return LOOK.generated
  if (JOINED_WORDS.test(value) && value.split('-').filter(isCommon).length < 2) return LOOK.longWord
  if (value.length < 6 || PHRASE.test(value) || NOTATION.test(value)) return LOOK.word
  if (/\d|\w[!#$%^&*+=~@?]/.test(value) || (value.length >= 8 && looksRandom(value))) return LOOK.mixed
  return /^[a-z]{10,}$/.test(value) ? LOOK.longWord : LOOK.word
}

/** What a value must look like, with quotes and without. */
export interface Needs {
  quoted: SecretLook
  bare: SecretLook
  /** A value without quotes is text even if it reads like code, as in a command or an environment variable. */
  isText?: boolean
  /** The value stands in a sentence, where a commit is named more often than a password of that form. */
  isProse?: boolean
}

/** Behind a value that stands alone, a line, cell or string ends, or a comment begins. */
const ALONE = sticky(raw`[.*]{0,2}(?:[ \t]{0,64}(?:[\r\n|│"'\x60#]|\\n|$)|\t|  )`)

/** The value that starts at `at`, without its quotes, if it looks enough like a secret. */
function secretAt(text: string, at: number, needs: Needs): TextSpan | undefined {
  const opened = endOf(OPENING, text, at)
  const isQuoted = opened >= 0
  const needed = isQuoted ? needs.quoted : needs.bare
  if (needed === LOOK.never) return undefined
  const start = isQuoted ? opened : at
  // The semicolon ends `&quot;`.
  const quote = text[start - 1] === ';' ? '"' : (text[start - 1] ?? '')
  const [head, whole] = (isQuoted ? (EXTENTS[quote] ?? EXTENTS.typographic) : EXTENTS.bare) as [RegExp, RegExp]
  const trimmed = (end: number): string =>
    isQuoted ? text.slice(start, end) : text.slice(start, end).replace(TRAILING_PUNCTUATION, '')

  if (!text.startsWith(MARKER, start)) {
    const headEnd = endOf(head, text, start)
    if (headEnd - start < SHORTEST || (needed === LOOK.generated && headEnd - start < 16)) return undefined
    const value = trimmed(headEnd)
    if (needed === LOOK.generated && !/[\dA-Z]/.test(value)) return undefined
    const end = start + value.length
    // The next append may make `Bear` into `Bearer`.
    if (end === text.length && NON_VALUES.some((word) => word.startsWith(value.toLowerCase()))) return undefined
    const look = lookOf(value)
    // Markdown puts any word of a sentence into backticks.
    const isOrdinary = look === LOOK.anything || (look === LOOK.word && /[ _./-]/.test(value))
    if (isQuoted && quote === '`' && isOrdinary) return undefined
    if (look < needed || (needs.isProse && SHORT_COMMIT_ID.test(value))) return undefined
    if (isQuoted ? CONTINUES_CODE.test(value) : !needs.isText && isCode(value, text, end)) return undefined
    // A word with more words behind it begins a sentence.
    const mayBeProse = !isQuoted && !needs.isText && text[at - 1] !== '=' && needed > LOOK.anything && look < LOOK.mixed
    if (mayBeProse && !matchesAt(ALONE, text, end)) return undefined
  }
  return [start, start + trimmed(endOf(whole, text, start)).length]
}

/** Adds the secret at `at`, if there is one. Gives its end, or -1. */
export function takeSecret(text: string, at: number, needs: Needs, spans: TextSpan[]): number {
  const span = at < 0 ? undefined : secretAt(text, at, needs)
  if (!span) return -1
  spans.push(span)
  return span[1]
}

const MORE_WORDS = sticky(raw`(?<!["']) ((?:${MARKED}|[a-z]{4,20})(?: [a-z]{4,20}){1,24})(?=[\r\n]|$)`)

/**
 * A `.env` file needs no quotes around `NAME=several plain words`. In a shell, the same line sets a variable for a
 * command, which stays.
 *
 * @param at The end of the value's first word.
 */
export function takeRestOfPassphrase(text: string, at: number, spans: TextSpan[]): void {
  const rest = groupAt(MORE_WORDS, text, at)
  if (!rest || rest.split(' ').some((word) => isCommon(word) || PROGRAMS.includes(word))) return
  spans.push([at + 1, at + 1 + rest.length])
}
