import { INVISIBLE_ESCAPES, isEdited, readable, readableLine, STRING_ESCAPES, steers } from '../text/escapes.ts'
import { MARKER } from '../text/marker.ts'
import { oneLine } from '../text/terminal.ts'
import { characterStart } from '../text/utf8.ts'
import { knownRule } from './known.ts'
import { isSecretName } from './names.ts'
import type { FindSecrets, TextSpan } from './rule.ts'
import { aroundMarkers, RULES, secretSpans } from './spans.ts'
import { createSurveyor, type Surveyor } from './survey.ts'

/** Replaces each secret by a marker. Everything else stays, escape codes included. */
export type Redact = (text: string) => string

/** How much of a stored text is redacted again together with what is appended to it. */
export const CONTEXT_CHARS = 1024
const NAME_CHARS = 120
const PASSES = 4

function replace(text: string, spans: TextSpan[]): string {
  let result = ''
  let from = 0
  for (const [start, end] of spans) {
    result += text.slice(from, start) + MARKER
    from = end
  }
  return result + text.slice(from)
}

/** Finds secrets as if colour codes were not there, and gives their places in the text as it is. */
function spansThroughEscapes(text: string, find: FindSecrets): TextSpan[] {
  const spans = find(text.replace(INVISIBLE_ESCAPES, ''))
  if (!spans.length) return spans
  const escapes = text.matchAll(INVISIBLE_ESCAPES)
  let next = escapes.next().value
  let hidden = 0
  function placeOf(visible: number): number {
    while (next && next.index <= visible + hidden) {
      hidden += next[0].length
      next = escapes.next().value
    }
    return visible + hidden
  }
  return spans.map(([start, end]) => [placeOf(start), placeOf(end - 1) + 1])
}

/** A secret that was typed and edited is scattered over its line, so such a line is kept as it was seen. */
function flattenIfSecret(line: string, find: FindSecrets): string {
  if (!isEdited(line)) return line
  const seen = readableLine(line)
  return find(seen).length ? seen : line
}

function redactTerminalOutput(text: string, find: FindSecrets): string {
  const flattened = text
    .replace(STRING_ESCAPES, (sequence) => sequence.slice(0, 2) + replace(sequence.slice(2), find(sequence.slice(2))))
    .split('\n')
    .map((line) => flattenIfSecret(line, find))
    .join('\n')
  return replace(flattened, spansThroughEscapes(flattened, find))
}

function findAroundMarkers(text: string, surveyOf: Surveyor): TextSpan[] {
  const places = aroundMarkers(text, CONTEXT_CHARS).flatMap(([from, to]) =>
    surveyOf(text.slice(from, to)).places.map((place) => ({ ...place, at: from + place.at })),
  )
  return secretSpans(text, { places, runs: [] })
}

/** A marker can show a rule more than its secret did, and redacting a result once more must change nothing. */
function redactUntilStable(text: string, redacted: string, again: Redact): string {
  let [before, after] = [text, redacted]
  for (let pass = 1; after !== before && pass < PASSES; pass++) [before, after] = [after, again(after)]
  return after
}

/** @param secrets Exact values to replace, besides what the rules find. */
export function createRedactor(secrets: string[]): Redact {
  // Made at the first call, so that loading this module costs little.
  let surveyor: Surveyor | undefined
  const surveyOf: Surveyor = (text) => {
    surveyor ??= createSurveyor([...RULES, knownRule(secrets)])
    return surveyor(text)
  }
  const find: FindSecrets = (text) => secretSpans(text, surveyOf(text))
  const findAgain: FindSecrets = (text) => findAroundMarkers(text, surveyOf)

  return (text) => {
    const survey = surveyOf(text)
    if (survey.hasControls && steers(text)) {
      const again: Redact = (output) => replace(output, spansThroughEscapes(output, findAgain))
      return redactUntilStable(text, redactTerminalOutput(text, find), again)
    }
    return redactUntilStable(text, replace(text, secretSpans(text, survey)), (output) =>
      replace(output, findAgain(output)),
    )
  }
}

/** Redacts by the rules alone. */
export const redact: Redact = createRedactor([])

/** The end of a redacted text: all that the redaction of its continuation needs. */
export const contextOf = (text: string): string =>
  text.slice(characterStart(text, Math.max(0, text.length - CONTEXT_CHARS)))

/** A member of a tool's input, whose name is not shown and so cannot give its value away later. */
export const redactField = (name: string, value: string): string =>
  value.length >= 4 && isSecretName(name) ? MARKER : value

/** One short line. It is redacted before it is cut, since a cut secret may no longer be recognised. */
export function redactName(name: string): string {
  const line = oneLine(redact(readable(name.slice(0, 8 * CONTEXT_CHARS))))
  const short = redact(line).replace(/\s+/g, ' ').trim()
  return short.length > NAME_CHARS ? `${short.slice(0, characterStart(short, NAME_CHARS - 1))}…` : short
}
