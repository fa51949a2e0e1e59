import { CLOSE, formsOpenedBy, inProse, looks, MEMBERS, VALUE_MEMBER } from './forms.ts'
import { isUpperCase, type Secrecy, secrecyOf } from './names.ts'
import { either, endOf, groupAt, lineBefore, matchesAt, type Rule, raw, sticky, type TextSpan, words } from './rule.ts'
import { columnSecrets } from './tables.ts'
import { LOOK, QUOTE, takeRestOfPassphrase, takeSecret } from './values.ts'
import {
  KEY_WORDS,
  PASSWORD_WORDS,
  SECRET_QUALIFIERS,
  SHORT_PASSWORD_WORDS,
  TOKEN_WORDS,
  VARIABLE_ENDINGS,
} from './vocabulary.ts'

const { anything, word, mixed, generated } = LOOK

const NAMES = [...PASSWORD_WORDS, ...SHORT_PASSWORD_WORDS, ...TOKEN_WORDS, ...KEY_WORDS, ...VARIABLE_ENDINGS]
const STEMS = words('pass secret token key auth cred')
const STEM = new RegExp(either(STEMS))
const NAME_CHARS = 64
const NAME_START = sticky(raw`(?<=([\w.-]{0,${NAME_CHARS}}))`)
/** A name of two words, such as `API key`. */
const QUALIFIER = sticky(raw`(?=key|token)(?<=\b(${either(SECRET_QUALIFIERS)} ))`, 'i')
const NAME_END = sticky(raw`(?:[\w-]|\.\w){0,${NAME_CHARS}}`)
/** A test runner's verdict, and a note about a part of the work. */
const LABEL = sticky(raw`PASS[: \t|]{1,40}[^=\s"']|Auth\*{0,2}:\*{0,2} `)
const ASSIGNED_TEXT = looks(anything, anything, true)
/** The value stands first: {"value": "VALUE", "name": "NAME"}. */
const VALUE_FIRST = sticky(
  raw`(?<=(?:\{\s{0,40}|- )${QUOTE}?value${QUOTE}? ?[:=] ?([^\n{}]{4,200}?\s{0,40}${QUOTE}?(?:name|key)${QUOTE}? ?[:=] ?${QUOTE}?))`,
  'i',
)

/** The same in a sentence: use VALUE as the password. */
const VALUE_BEFORE = sticky(raw`(?<=(?:^|\s)(\S{6,128} (?:as|is) (?:the|your|my|its|a) (?:\w{1,20} )?))`)

function nameStart(text: string, lead: number): number {
  const pattern = text[lead - 1] === ' ' ? QUALIFIER : NAME_START
  const start = lead - groupAt(pattern, text, lead).length
  // The letter of an escaped line end belongs to no name.
  return start < lead && text[start - 1] === '\\' ? start + 1 : start
}

/** `NAME=`, as in a shell or a `.env` file, and not as the argument of a call. */
const setsVariable = (text: string, [start, end]: TextSpan): boolean =>
  text[end] === '=' && isUpperCase(text.slice(start, end)) && !/[(,] ?$/.test(lineBefore(text, start, 2))

function valueSecrets(text: string, [start, end]: TextSpan, secrecy: Secrecy, spans: TextSpan[]): number {
  let reached = end
  for (const { between, before, needs } of formsOpenedBy(text[end]) ?? []) {
    const needed = needs[secrecy]
    if (!needed) continue
    if (before && !matchesAt(before, text, start)) continue
    reached = Math.max(reached, takeSecret(text, endOf(between, text, end), needed, spans))
  }
  return reached
}

/** A value that its object declares secret, as in SSM's parameters and Terraform's outputs. */
const DECLARED = sticky(raw`(?:SecureString|sensitive${CLOSE} {0,16}[:=] ?true)${MEMBERS}(?:${VALUE_MEMBER})`, 'i')

export const DECLARED_SECRET: Rule = {
  leads: ['SecureString', 'sensitive'],
  find: (text, at, spans) => takeSecret(text, endOf(DECLARED, text, at), looks(anything, mixed), spans),
}

/** Finds a value by the name near it, in any syntax. */
export const NAMED_VALUE: Rule = {
  // `pass` finds `password` too.
  leads: NAMES.filter((name) => name.includes(' ') || !STEM.test(name)).concat(STEMS),
  find(text, at, spans, lead) {
    const end = endOf(NAME_END, text, at + lead.length)
    // A semicolon opens no form, but may end a column's heading.
    if (!formsOpenedBy(text[end]) && text[end] !== ';') return end
    const start = nameStart(text, at)
    const name = text.slice(start, end)
    const usual = secrecyOf(name)
    if (!usual) return end
    const secrecy = usual === 'likely' && matchesAt(LABEL, text, start) ? 'possible' : usual

    if (secrecy === 'certain' && setsVariable(text, [start, end])) {
      const valueEnd = takeSecret(text, end + 1, ASSIGNED_TEXT, spans)
      if (valueEnd >= 0 && !lineBefore(text, start, 1)) takeRestOfPassphrase(text, valueEnd, spans)
    }
    const reached = valueSecrets(text, [start, end], secrecy, spans)
    if (secrecy === 'possible') return reached
    const first = groupAt(VALUE_FIRST, text, start)
    if (first) takeSecret(text, start - first.length, looks(word, word), spans)
    const said = secrecy === 'certain' && groupAt(VALUE_BEFORE, text, start)
    if (said) takeSecret(text, start - said.length, inProse(mixed), spans)
    columnSecrets(text, [start, end], secrecy === 'certain' ? mixed : generated, spans)
    return reached
  },
}
