/**
 * The only code that looks at every character of a text. It sets the pace of an upload, so its loops read bytes, call
 * nothing, and are given their tables as arguments. Everything else reads only around the places that it finds.
 */
import { byteOutlineOf } from './outline.ts'
import { CLASSES, RANDOM_CHARS } from './random.ts'
import type { Rule, TextSpan } from './rule.ts'

interface Lead {
  lead: string
  rule: Rule
  /** As they stand in an outline. Made when first needed. */
  bytes: number[] | undefined
}

/** One place where a rule is to be tried. */
export interface LeadPlace {
  at: number
  lead: string
  rule: Rule
}

export interface Survey {
  places: LeadPlace[]
  /** Runs of token characters that are long enough to be random. */
  runs: TextSpan[]
  /** Whether there are control characters other than tabs and line feeds. */
  hasControls: boolean
}

export type Surveyor = (text: string) => Survey

const IS_CONTROL = new Uint8Array(256).fill(1, 0, 0x09).fill(1, 0x0b, 0x20).fill(1, 0x7f, 0x80)

/** Five bits of each character, which leaves out a letter's case. */
const trigramOf = (first: number, second: number, third: number): number =>
  ((first & 31) << 10) | ((second & 31) << 5) | (third & 31)

/**
 * Enters the four characters from `at` of a lead into the table. Any character may stand before its start and behind
 * its end, where `charCodeAt` gives NaN.
 */
function enterLead(fourths: Int32Array, lead: string, at: number): void {
  const bits = at + 3 < lead.length ? 1 << lead.charCodeAt(at + 3) : -1
  const known = trigramOf(lead.charCodeAt(at), lead.charCodeAt(at + 1), lead.charCodeAt(at + 2))
  const firsts = at < 0 ? 32 : 1
  const thirds = at + 2 < lead.length ? 1 : 32
  for (let first = 0; first < firsts; first++) {
    for (let third = 0; third < thirds; third++) {
      const trigram = known | (first << 10) | third
      fourths[trigram] = (fourths[trigram] as number) | bits
    }
  }
}

/** Notes every second index whose four characters are in the table. Gives whether it saw a control character. */
function scan(bytes: DataView, to: number, fourths: Int32Array, controls: Uint8Array, noted: number[]): number {
  let seen = 0
  for (let at = 0; at < to; at += 2) {
    const four = bytes.getInt32(at, true)
    seen |= (controls[four & 255] as number) | (controls[(four >> 8) & 255] as number)
    const trigram = ((four & 31) << 10) | ((four >> 3) & 0x3e0) | ((four >> 16) & 31)
    if (((fourths[trigram] as number) >>> (four >>> 24)) & 1) noted.push(at)
  }
  return seen
}

/** Has a top bit set if one of four bytes comes before `+`, as spaces, quotes and parentheses do, or is not ASCII. */
const breaks = (four: number): number => (four - 0x2b2b2b2b) | four

/** A run that is long enough holds twelve characters that start at a multiple of eight. */
function runsIn(outline: Uint8Array, bytes: DataView, length: number, classes: Uint8Array): TextSpan[] {
  const runs: TextSpan[] = []
  for (let at = 0; at + 12 <= length; at += 8) {
    const signs =
      breaks(bytes.getInt32(at, true)) | breaks(bytes.getInt32(at + 4, true)) | breaks(bytes.getInt32(at + 8, true))
    if ((signs & 0x80808080) !== 0) continue
    let end = at
    while (end < length && classes[outline[end] as number]) end++
    if (end < at + 12) continue
    let start = at
    while (start > 0 && classes[outline[start - 1] as number]) start--
    if (end - start >= RANDOM_CHARS) runs.push([start, end])
    at = end & ~7
  }
  return runs
}

/** The sixth bit is a letter's case. */
const CASE_BIT = 32

function bytesOf(lead: string): number[] {
  return lead.split('').map((character) => {
    const unit = character.charCodeAt(0)
    return (unit < 128 ? unit : 128 | (unit & 63)) | CASE_BIT
  })
}

function standsAt(bytes: number[], outline: Uint8Array, at: number): boolean {
  for (let place = bytes.length - 1; place >= 0; place--) {
    if (((outline[at + place] as number) | CASE_BIT) !== bytes[place]) return false
  }
  return true
}

/** The leads that stand at most one character away from a noted index. */
function leadsNear(
  noted: number[],
  outline: Uint8Array,
  length: number,
  groupOf: Uint16Array,
  groups: Lead[][],
): LeadPlace[] {
  const places: LeadPlace[] = []
  let at = 0
  for (const near of noted) {
    for (at = Math.max(at, near - 1); at <= near + 1; at++) {
      const group = groupOf[trigramOf(outline[at] as number, outline[at + 1] as number, outline[at + 2] as number)]
      if (!group) continue
      for (const entry of groups[group] as Lead[]) {
        entry.bytes ??= bytesOf(entry.lead)
        if (at + entry.bytes.length > length || !standsAt(entry.bytes, outline, at)) continue
        places.push({ at, lead: entry.lead, rule: entry.rule })
      }
    }
  }
  return places
}

/** Gives the function that surveys a text for these rules, however many there are. */
export function createSurveyor(rules: Rule[]): Surveyor {
  /** For each trigram, a bit for each character that follows it in a lead. */
  const fourths = new Int32Array(0x8000)
  /** For each trigram, the place in `groups` of the leads that start with it, or 0. */
  const groupOf = new Uint16Array(0x8000)
  const groups: Lead[][] = [[]]
  for (const rule of rules) {
    for (const lead of rule.leads) {
      // The scan meets a lead at its start, or one character off.
      enterLead(fourths, lead, 0)
      enterLead(fourths, lead, lead.length > 4 ? 1 : -1)
      const start = trigramOf(lead.charCodeAt(0), lead.charCodeAt(1), lead.charCodeAt(2))
      for (let trigram = start; trigram < start + (lead.length > 2 ? 1 : 32); trigram++) {
        groupOf[trigram] ||= groups.push([]) - 1
        groups[groupOf[trigram] as number]?.push({ lead, rule, bytes: undefined })
      }
    }
  }

  return (text) => {
    const { outline, view } = byteOutlineOf(text)
    const noted: number[] = []
    const controls = scan(view, text.length, fourths, IS_CONTROL, noted)
    return {
      places: leadsNear(noted, outline, text.length, groupOf, groups),
      runs: runsIn(outline, view, text.length, CLASSES),
      hasControls: controls !== 0,
    }
  }
}
