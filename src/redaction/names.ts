import { either } from './rule.ts'
import {
  DESCRIBING_ENDINGS,
  KEY_WORDS,
  NEUTRAL_ENDINGS,
  PASSWORD_WORDS,
  PUBLIC_QUALIFIERS,
  SECRET_QUALIFIERS,
  SHORT_PASSWORD_WORDS,
  TOKEN_WORDS,
  VARIABLE_ENDINGS,
} from './vocabulary.ts'

/** How surely a name is that of a secret: `DB_PASSWORD` is certain, `token` is likely, and `key` is possible. */
export type Secrecy = 'certain' | 'likely' | 'possible'

const ENDS_IN_PASSWORD = new RegExp(`${either(PASSWORD_WORDS.map((word) => word.replaceAll(' ', '_')))}$`)
/** Written as one word: `apikey`, `AUTHTOKEN`, `dbpass`. */
const JOINED = new RegExp(`^(${either(SECRET_QUALIFIERS)}|db|user|root)(key|token|pass|pwd|pw)$`)
const REMEMBERED_NAMES = 16_384

/** `dbPassword2` and `DB_PASSWORD_2` both give `db` and `password`. */
export const wordsOfName = (name: string): string[] =>
  name
    .replace(/([a-z\d])(?=[A-Z])|([A-Z])(?=[A-Z][a-z])/g, '$1$2 ')
    .toLowerCase()
    .split(/\d*(?:[\s_.:/-]+|$)/)
    .flatMap((word) => JOINED.exec(word)?.slice(1) ?? (word || []))

/** A name in the style of an environment variable. */
export const isUpperCase = (name: string): boolean => /^[A-Z_][A-Z\d_]*$/.test(name)

/** @param parts The words of a name, up to the one to be judged. */
function secrecyOfLast(parts: string[], isVariable: boolean): Secrecy | undefined {
  const word = parts.at(-1) ?? ''
  const qualifier = parts.at(-2) ?? ''
  if (ENDS_IN_PASSWORD.test(parts.slice(-3).join('_'))) return 'certain'
  if (PUBLIC_QUALIFIERS.includes(qualifier)) return undefined
  if (SHORT_PASSWORD_WORDS.includes(word)) return qualifier ? 'certain' : 'likely'
  if (SECRET_QUALIFIERS.includes(qualifier) && (word === 'key' || word === 'token')) return 'certain'
  // `GITHUB_TOKEN` and `MYSQLPASS`, but not `TOKEN` or `BYPASS`.
  if (isVariable && /(?:.token|.{4}pass)$/.test(parts.join(''))) return 'certain'
  if (TOKEN_WORDS.includes(word) || word.endsWith('token')) return 'likely'
  if (KEY_WORDS.includes(word)) return isVariable ? 'likely' : 'possible'
  return isVariable && qualifier && VARIABLE_ENDINGS.includes(`_${word.toUpperCase()}`) ? 'likely' : undefined
}

function secrecyOfName(name: string): Secrecy | undefined {
  const parts = wordsOfName(name)
  const isVariable = isUpperCase(name.slice(name.lastIndexOf('.') + 1))
  let endsNeutrally = true
  for (let length = parts.length; length > 0; length--) {
    const secrecy = secrecyOfLast(parts.slice(0, length), isVariable)
    if (secrecy && endsNeutrally) return secrecy
    if (secrecy) return isVariable && secrecy === 'certain' ? 'likely' : 'possible'
    const ending = parts[length - 1] ?? ''
    // Vault's `secret_id` is the secret itself.
    if (ending === 'id' && parts[length - 2] === 'secret') return 'possible'
    if (DESCRIBING_ENDINGS.includes(ending)) return undefined
    endsNeutrally &&= NEUTRAL_ENDINGS.includes(ending)
  }
  return undefined
}

/** The same few names come up again and again in a log. */
const remembered = new Map<string, Secrecy | undefined>()

export function secrecyOf(name: string): Secrecy | undefined {
  const known = remembered.get(name)
  if (known || remembered.has(name)) return known
  if (remembered.size === REMEMBERED_NAMES) remembered.clear()
  const secrecy = secrecyOfName(name)
  // A slice would keep the whole text that it was cut from in memory.
  remembered.set([...name].join(''), secrecy)
  return secrecy
}

/** Whether the value of a variable or JSON member of this name is a secret, whatever it looks like. */
export function isSecretName(name: string): boolean {
  const secrecy = secrecyOf(name.slice(-128))
  return secrecy === 'certain' || secrecy === 'likely'
}
