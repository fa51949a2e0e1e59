import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterEach, beforeEach, describe, expect, it } from 'vitest'
import type { Checkout } from '../../src/client/checkout.ts'
import { findCandidates, fingerprintOf } from '../../src/client/discovery/candidates.ts'
import { gatherFound } from '../../src/client/paint/gather.ts'

const LIST = '## Next steps\n- Prune the pears\n'
const NOW = Date.UTC(2026, 6, 12, 12) / 1000

let scratch: string
let root: string

beforeEach(() => {
  scratch = realpathSync(mkdtempSync(join(tmpdir(), 'ondeck-discovery-')))
  root = join(scratch, 'checkout')
  mkdirSync(root)
})
afterEach(() => rmSync(scratch, { recursive: true }))

function write(source: string, hoursAgo = 0, markdown = LIST): void {
  const path = join(root, source)
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, markdown)
  utimesSync(path, NOW, NOW - hoursAgo * 3600)
}

const checkoutOf = (file?: string) => ({ root, mainRoot: root, project: 'acme/web', file }) as Checkout

/** The files that make the hand-off, and those that it names as left out. */
async function found(file?: string) {
  const checkout = checkoutOf(file)
  const wrapUp = await gatherFound(checkout, findCandidates(checkout))
  return wrapUp && { read: [wrapUp, ...(wrapUp.merged ?? [])].map(({ source }) => source), skipped: wrapUp.skipped }
}

it.each([
  'HANDOFF.md',
  'NEXT_STEPS.md',
  'HANDOVER.md',
  'session-handoff.md',
  'docs/next-session.md',
  'whats-next.md',
  'tasks/todo.md',
  'PROGRESS.md',
  'memory-bank/activeContext.md',
  '.planning/.continue-here.md',
  '.planning/STATE.md',
  '.remember/remember.md',
  'handoffs/2026-07-12-pears.md',
  'Next-Steps.MD',
  'Memory_Bank/active-context.md',
  '.claude/hand_off.md',
])('finds %s, which beats an older hand-off and names it', async (source) => {
  write('NEXT.md', 48)
  write(source)
  expect(await found()).toEqual({ read: [source], skipped: ['NEXT.md (more than a day older)'] })
})

describe('among several files', () => {
  it('merges the parts of one wrap-up, and names a whole hand-off beside them', async () => {
    write('HANDOFF.md', 1)
    write('NEXT.md')
    write('HANDOVER.md', 2)
    write('TODO.md')
    expect(await found()).toEqual({
      read: ['HANDOFF.md', 'NEXT.md'],
      skipped: ['HANDOVER.md (older)', 'TODO.md (HANDOFF.md comes first)'],
    })
  })

  it.each([
    ['PROGRESS.md', '## Rows\n- Conference\n'],
    ['HANDOVER.md', '# Orchard\n## Overview\nForty trees.\n## Varieties\n- Conference\n'],
    ['NEXT_STEPS.md', ''],
  ])('passes over a fresher %s that holds no work', async (source, markdown) => {
    write('HANDOFF.md', 48)
    write(source, 0, markdown)
    expect(await found()).toEqual({ read: ['HANDOFF.md'], skipped: [`${source} (no list)`] })
  })

  it('prefers a hand-off to a log that was updated just after it', async () => {
    write('HANDOFF.md', 0.5)
    write('PROGRESS.md')
    expect(await found()).toEqual({ read: ['HANDOFF.md'], skipped: ['PROGRESS.md (HANDOFF.md comes first)'] })
  })

  it('takes no log without next work for a hand-off', async () => {
    write('PROGRESS.md', 0, '## Rows\n- Conference\n')
    expect(await found()).toBeUndefined()
  })
})

describe('in a folder of hand-offs', () => {
  it('goes by the date in the name, and passes over a README or template', async () => {
    write('handoffs/2026-07-11.md', 5)
    write('handoffs/2026-07-02.md', 1)
    write('handoffs/README.md')
    write('handoffs/template.md')
    expect((await found())?.read).toEqual(['handoffs/2026-07-11.md'])
  })

  it('goes by the time of files with no date, and then by their number', async () => {
    write('docs/handoffs/pears.md', 5)
    write('docs/handoffs/session-9.md')
    write('docs/handoffs/session-10.md')
    expect((await found())?.read).toEqual(['docs/handoffs/session-10.md'])
  })
})

describe('a file that the settings name', () => {
  it('is the only one that is read', async () => {
    write('notes/plan.md', 48)
    write('HANDOFF.md')
    expect((await found('./notes/plan.md'))?.read).toEqual(['notes/plan.md'])
  })

  it.each([
    ['gone.md', 'not found'],
    ['../private.md', 'it lies outside the checkout'],
    ['.env', 'it is not a Markdown file'],
  ])('is named with its cause where it is %s', async (file, cause) => {
    for (const source of ['HANDOFF.md', '../private.md', '.env']) write(source)
    expect(await found(file)).toEqual({ read: ['HANDOFF.md'], skipped: [`${file} (${cause})`] })
  })
})

it.each([
  ['HANDOFF.md', 'private/HANDOFF.md', 'HANDOFF.md'],
  ['docs', 'private', 'docs/HANDOFF.md'],
])('does not follow the link %s out of the checkout', (link, target, source) => {
  write('../private/HANDOFF.md')
  symlinkSync(join(scratch, target), join(root, link))
  expect(findCandidates(checkoutOf())).toEqual({
    notes: [],
    others: [],
    refused: [`${source} (it lies outside the checkout)`],
  })
})

it('changes its fingerprint when any candidate does, and only then', () => {
  const fingerprint = (): string => fingerprintOf(findCandidates(checkoutOf()), checkoutOf())
  write('HANDOFF.md')
  const before = fingerprint()
  write('README.md')
  expect(fingerprint()).toBe(before)
  write('tasks/todo.md')
  expect(fingerprint()).not.toBe(before)
})
