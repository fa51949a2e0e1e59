import { encode } from '../text/utf8.ts'
import { KNOWN_CHARS } from './known.ts'
import { isSecretName, secrecyOf } from './names.ts'
import { LOOK, lookOf } from './values.ts'
import { DEFAULT_PASSWORDS } from './vocabulary.ts'

export type Variable = [name: string, value: string | undefined]

/** A value of letters alone that is shorter than this would be found in ordinary words. */
const WORD_CHARS = 8
/** A line of a longer value, such as a key, is found alone from this length on. */
const LINE_CHARS = 16
const URL_PASSWORD = /^[\w+.:-]{1,40}:\/\/[^\s:/@]*:(\S+)@/
const GENERATED_PASSWORD = /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)\S{10,}$/
const PATH = /^(?:[~.]{0,2}\/|[A-Z]:\\)[\w./\\-]*$/

/** Whether replacing this value everywhere would leave ordinary text alone. */
function isDistinct(value: string, name: string): boolean {
  if (value.length < KNOWN_CHARS || DEFAULT_PASSWORDS.includes(value.toLowerCase())) return false
  const look = lookOf(value)
  // A generated password may begin as a placeholder or a reference does.
  if (look >= LOOK.mixed || (look === LOOK.none && GENERATED_PASSWORD.test(value) && !PATH.test(value))) return true
  if (secrecyOf(name) !== 'certain') return look === LOOK.longWord || (look === LOOK.word && value.length >= LINE_CHARS)
  const isPassphrase = value.length >= LINE_CHARS && /^[A-Za-z\xc0-\uffff\d ]+$/.test(value)
  return isPassphrase || (look >= LOOK.word && value.length >= WORD_CHARS)
}

function secretsOf(name: string, value: string): string[] {
  const password = URL_PASSWORD.exec(value)?.[1]
  if (password) return isDistinct(password, 'password') ? [password] : []
  if (!isSecretName(name)) return []
  const lines = value.split(/\r?\n/).map((line) => line.trim())
  if (lines.length > 1) return lines.filter((line) => line.length >= LINE_CHARS && lookOf(line) >= LOOK.mixed)
  return isDistinct(value, name) ? [value] : []
}

/** A value as it is, and as it stands in JSON, in an address and in base64. */
function spellingsOf(secret: string): string[] {
  const base64 = btoa(Array.from(encode(secret), (byte) => String.fromCharCode(byte)).join(''))
  const inAddress = encodeURIComponent(secret.toWellFormed())
  return [secret, JSON.stringify(secret).slice(1, -1), inAddress, base64.replace(/=+$/, '')]
}

/**
 * The texts that are to be redacted wherever they appear. A password that is also the name of its user, database or
 * project is left out, since that name is all over a log.
 *
 * @param projectNames Names that are no secret.
 */
export function secretsAmong(variables: Variable[], projectNames: string[]): string[] {
  const names = variables.filter(([name]) => /(?:USER|USERNAME|NAME|DB|DATABASE)$/i.test(name) && !isSecretName(name))
  const open = new Set([...projectNames, ...names.map(([, value]) => value)])
  return variables
    .flatMap(([name, value = '']) => secretsOf(name, value.trim()))
    .filter((secret) => !open.has(secret) || lookOf(secret) === LOOK.generated)
    .flatMap(spellingsOf)
}
