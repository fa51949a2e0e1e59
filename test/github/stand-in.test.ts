import { expect, it } from 'vitest'
import { scene } from './scene.ts'

it.each([
  ['a field that GitHub lacks', 'issues(first: 1) { nodes { headline } }'],
  ['a page of more than 100', 'issues(first: 101) { nodes { title } }'],
  ['a connection with no page size', 'issues { nodes { title } }'],
])('the stand-in refuses %s', async (_, selection) => {
  const { github } = await scene()
  github.issue('acme/web#1')
  const body = JSON.stringify({ query: `{ repository(owner: "acme", name: "web") { ${selection} } }` })
  const response = await fetch(`${github.url}/graphql`, {
    method: 'POST',
    headers: { authorization: 'Bearer x' },
    body,
  })
  expect(await response.json()).toEqual({ errors: [expect.anything()] })
})
