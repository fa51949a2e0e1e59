import { expect, test } from 'vitest'
import { agentName } from '../../site/scripts/history/wording.ts'
import { AGENTS, nameOf } from '../../src/agents/agents.ts'

test('the history pages call every agent by its title', () => {
  expect(AGENTS.map(nameOf).map(agentName)).toEqual(AGENTS.map(({ title }) => title))
})
