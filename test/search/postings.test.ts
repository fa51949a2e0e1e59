import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { firstIdOf } from '../../src/history/passages.ts'
import { forEachLog } from '../../src/history/search/postings.ts'

it('visits each log once, with all its postings, however many they are', () => {
  const property = fc.property(fc.array(fc.integer({ min: 1, max: 300 })), (counts) => {
    const logs = counts.map((count, log) => Array.from({ length: count }, (_, place) => firstIdOf(log * 700) + place))
    const postings = logs.flat()
    const visited: number[][] = []
    forEachLog(postings, (_log, from, to) => visited.push(postings.slice(from, to)))
    expect(visited).toEqual(logs)
  })
  fc.assert(property, { seed: 1 })
})
