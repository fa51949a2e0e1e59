import { join } from 'node:path'
import { revisionsText, type Verdicts, verdictsOf, verdictsText } from '../brief/changes.ts'
import { factsOf, factText } from '../brief/freshness.ts'
import { modelText } from '../brief/model-text.ts'
import type { Brief } from '../brief/types.ts'
import { readCache, removeOlderThan, writeWhole } from '../system/files.ts'
import { DAY } from '../text/phrases.ts'
import { oneLine } from '../text/terminal.ts'
import { sessionFileName } from './memory.ts'

const RELAY_CHARACTERS = 1500
const NEW_LIST_CHARACTERS = 3000
const KEPT_MS = 30 * DAY

/** What an agent session has been told. A relay tells it what has changed since. */
export interface Told {
  handoff: string | null
  revisions: number
  verdicts?: Verdicts
  /** The judgment's state and time. */
  judgment: string
}

export const relaysFolder = (home: string): string => join(home, 'relays')

const fileOf = (home: string, session: string): string => join(relaysFolder(home), `${sessionFileName(session)}.json`)

export function toldOf(brief: Brief): Told {
  const { handoff, judgment } = brief.freshness
  return {
    handoff: handoff?.id ?? null,
    revisions: brief.revisions.length,
    verdicts: verdictsOf(brief),
    judgment: `${judgment.state} ${judgment.at}`,
  }
}

export const lastTold = (home: string, session: string): Told | undefined => readCache(fileOf(home, session))

export function noteTold(home: string, session: string, brief: Brief): void {
  writeWhole(fileOf(home, session), JSON.stringify(toldOf(brief)))
}

/** What a session has not heard yet: a new hand-off, revisions, what GitHub changed, a run that failed or hangs. */
export function relayText(told: Told, brief: Brief, now: number): string | undefined {
  const current = toldOf(brief)
  if (current.handoff && current.handoff !== told.handoff) {
    const list = modelText(brief, now, NEW_LIST_CHARACTERS)
    return `Since the first paint: a new hand-off is the list, and its numbers replace the earlier ones.\n${list}`
  }
  const unheard = brief.revisions.slice(told.revisions)
  const { state } = brief.freshness.judgment
  const isNewFailure = (state === 'failed' || state === 'overdue') && told.judgment !== current.judgment
  const parts = [
    unheard.length && revisionsText(unheard, brief, RELAY_CHARACTERS),
    verdictsText(told.verdicts ?? {}, brief, RELAY_CHARACTERS),
    isNewFailure && `${oneLine(factText(factsOf(brief.freshness)[2], now))}. The list is still provisional.`,
  ].filter(Boolean)
  return parts.length ? `Since the first paint: ${parts.join('\n')}` : undefined
}

export const forgetOldRelays = (home: string): void => removeOlderThan(relaysFolder(home), KEPT_MS)
