import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { goodBriefIn } from '../../src/lists/snapshot.ts'
import { snapshotKey } from '../../src/storage/keys.ts'
import { list } from '../support/app.ts'
import { createScene, openTexts, PROJECT } from './scene.ts'

const CHECKOUTS = 3

const stepIn = fc.record({
  action: fc.constantFrom(
    ...['write', 'write', 'draft', 'take over', 'tick', 'touch', 'copy', 'switch'],
    ...['done', 'undo', 'add', 'note', 'snooze', 'top'],
  ),
  checkout: fc.nat(CHECKOUTS - 1),
  pick: fc.nat(20),
  keeps: fc.array(fc.boolean(), { minLength: 4, maxLength: 4 }),
})

/** Checkouts with a file each, and a record of which tasks their user has not finished. Every task has its own words. */
function createWorld() {
  const scene = createScene()
  const checkouts = Array.from({ length: CHECKOUTS }, (_, index) => ({
    place: { checkout: `checkout-${index}`, branch: `branch-${index}` },
    file: '',
  }))
  const unfinished = new Set<string>()
  const everFinished = new Set<string>()
  let tasks = 0
  function newTask(): string {
    unfinished.add(`Task ${++tasks} of the plan`)
    return `Task ${tasks} of the plan`
  }
  function finish(text: string): void {
    unfinished.delete(text)
    everFinished.add(text)
  }

  async function play({ action, checkout, pick, keeps }): Promise<void> {
    const here = checkouts[checkout]
    const { place } = here
    const shown = await scene.brief(place)
    const item = shown.items[pick % shown.items.length]
    async function save(markdown: string): Promise<void> {
      here.file = markdown
      if (markdown) await scene.touch(markdown, place)
    }

    if (action === 'write') {
      const kept = openTexts(shown).filter((_, index) => keeps[index % keeps.length])
      await save(list(...[...kept, newTask(), newTask()].map((text) => `[ ] ${text}`)))
    } else if (action === 'draft' || action === 'take over') {
      const take_over = action === 'draft' ? [] : shown.others.map(({ handoff }) => handoff)
      if (openTexts(shown).length) await save(await scene.draft({ ...place, take_over }))
    } else if (action === 'tick') {
      const [line, text] = /\[ \] (.*)/.exec(here.file) ?? []
      if (line) finish(text)
      if (line) await save(here.file.replace(line, `[x] ${text}`))
    } else if (action === 'touch' || action === 'copy') {
      await save(checkouts[action === 'touch' ? checkout : pick % CHECKOUTS].file)
    } else if (action === 'switch') {
      place.branch = `branch-${pick % (CHECKOUTS + 1)}`
    } else if (action === 'add') {
      await scene.edit('add', undefined, { ...place, text: newTask() })
    } else if (item && (item.state === 'open' || action === 'undo')) {
      await scene.edit(action, item.position, {
        ...place,
        until: '3d',
        text: action === 'note' ? 'Mind this' : undefined,
      })
      if (action === 'done') finish(item.text)
      if (action === 'undo') unfinished.add(item.text)
    }
  }

  async function currentBriefs() {
    const { handoffs } = await scene.call('handoffs', { limit: 1000 })
    return Promise.all(handoffs.filter(({ current }) => current).map(({ id }) => scene.brief({ handoff: id })))
  }
  return { scene, checkouts, unfinished, everFinished, play, currentBriefs }
}

test('never loses an open item without a line that says so, whatever several checkouts do', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(stepIn, { minLength: 5, maxLength: 30, size: 'max' }), async (steps) => {
      const { scene, checkouts, unfinished, everFinished, play, currentBriefs } = createWorld()
      for (const step of steps) {
        await play(step)
        const briefs = await currentBriefs()
        const open = new Set(briefs.flatMap(openTexts))
        const { place } = checkouts[step.checkout]
        const seen = await scene.brief(place)

        const [, leftOut = ''] = scene.text(seen, { all: true }).split('Left out of this hand-off')
        for (const task of [...unfinished].filter((text) => !open.has(text))) {
          // A tick in a copy of the file finishes a task again after an undo.
          const isTicked =
            everFinished.has(task) && seen.items.some(({ text, state }) => text === task && state === 'done')
          if (!isTicked) expect(leftOut).toContain(task)
          unfinished.delete(task)
        }
        for (const { text, state } of briefs.flatMap(({ items }) => items)) {
          if (state !== 'open') expect(everFinished).toContain(text)
        }

        const inReach = [seen.freshness.handoff?.id, ...seen.others.map(({ handoff }) => handoff)]
        for (const brief of briefs.filter((other) => openTexts(other).length > 0)) {
          expect(inReach).toContain(brief.freshness.handoff.id)
        }
        const painted = goodBriefIn(await scene.kv.getItem(snapshotKey(PROJECT)), place, scene.now())
        if (briefs.length) expect(painted?.items).toEqual(seen.items)
      }
    }),
    { numRuns: 100, seed: 11 },
  )
})
