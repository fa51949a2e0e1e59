/**
 * Passwords that people choose, in syntax that no other rule knows: any word of that shape on a line that is about
 * signing in.
 */
import { either, endOf, lineBefore, type Rule, raw, sticky, words } from './rule.ts'
import { LOOK, lookOf } from './values.ts'
import { NUMBERED_TERMS, PASSWORD_WORDS } from './vocabulary.ts'

/** How far from its cue a password may stand. */
const REACH = 120

const PASSWORD_CUES = PASSWORD_WORDS.filter((word) => word !== 'secret' && !word.startsWith('passw')).concat('passw')
/** The usual names of accounts, the flags that give one, and what is done with a password. */
const ACCOUNT_CUES = [
  ...["'", '"'].flatMap((quote) => [`${quote}admin${quote}`, `${quote}root${quote}`]),
  ...[' admin ', ' admin:', ' -u ', ' -p ', ' --user', 'net user', ' account:', ' login ', 'log in ', 'sign in '],
  ...words('setuser adduser createuser create_user keychain keystore bcrypt. connect( ftp( wifi. hmac('),
]

const REST_OF_LINE = sticky(raw`[^\n]{0,${REACH}}`)
/** A whole string, or a whole word of a command or a sentence, with a digit or a sign among its letters. */
const CANDIDATE =
  /(?<=(["'`])|\s>?|\w[,:])(?=[A-Za-z-]+[\d!#$%&*@])[A-Za-z][A-Za-z\d!#$%&*@-]{7,39}(?=\1(?:(?<=["'`])|[.,]?(?:\s|$)))/g
/** `sha256Hash`, `k8s-admin`, `eu-west-1`, `web@latest`, `A&&B` */
const TECHNICAL = new RegExp(
  raw`(?:^|[^a-z])(?:${either([...NUMBERED_TERMS, 'ec', 'user', 'test'])}\d|[a-z]\d)|(?:base|sha|utf|int|auth)\d|-\d$|^[a-z-]+@[a-z]+$|&&`,
  'i',
)
const WORD_LIKE = /[a-z]{3}|[a-z]{2}[!#$%&*@]/
/** A sign at the end alone is punctuation or Markdown's emphasis. */
const DISGUISED = /\d|[!#$%&*@][A-Za-z]/
const CODE = /[;{}]|\w\(| = /

function looksChosen(word: string, mayBePlain: boolean): boolean {
  const isDisguisedWord = WORD_LIKE.test(word) && DISGUISED.test(word)
  if (!isDisguisedWord || TECHNICAL.test(word) || lookOf(word) < LOOK.word) return false
  return mayBePlain || /[A-Z!#$%&*@]/.test(word)
}

/** @param namesPassword The cue is sure enough that lower case and digits will do, as in `monkey123`. */
function near(leads: string[], namesPassword: boolean): Rule {
  return {
    leads,
    find(text, at, spans) {
      const start = at - lineBefore(text, at, REACH).length
      const end = endOf(REST_OF_LINE, text, at)
      // One character more shows whether the last word is whole.
      const line = text.slice(start, end + 1)
      for (const { 0: word, 1: quote, index } of line.matchAll(CANDIDATE)) {
        const wordEnd = start + index + word.length
        if (wordEnd > end || (!quote && CODE.test(line))) continue
        if (looksChosen(word, namesPassword)) spans.push([start + index, wordEnd])
      }
      return end
    },
  }
}

export const CHOSEN_PASSWORD_RULES: Rule[] = [near(PASSWORD_CUES, true), near(ACCOUNT_CUES, false)]
