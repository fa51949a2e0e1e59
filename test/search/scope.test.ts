import * as zlib from 'node:zlib'
import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { firstIdOf } from '../../src/history/passages.ts'
import { forEachLog, logOf } from '../../src/history/search/postings.ts'
import { createScope } from '../../src/history/search/scope.ts'
import { localHistory } from '../history/local.ts'
import { asks, transcript } from './sessions.ts'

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

it.each([0, 1, 20])('gives the first passages in scope, behind %i that are not', async (others) => {
  const { append, sql, clock } = localHistory()
  const log = transcript(asks('Replace the gasket'))
  for (let count = 0; count < others; count++) await append(`theirs-${count}`, log, { project: 'acme/secret' })
  for (let count = 0; count < 8; count++) await append(`ours-${count}`, log, { project: 'acme/web' })
  const request = { match: 'ranked', limit: 20, offset: 0, include_live: true, projects: ['acme/web'] }
  const scope = createScope({ sql, now: () => clock.now, retentionDays: 30, zlib }, request)
  expect(scope.lookUpFirst('gasket', ['user'], 4).map(logOf)).toEqual([1, 2, 3, 4].map((place) => others + place))
})
