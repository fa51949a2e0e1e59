import { describe, expect, it } from 'vitest'
import { hostOfSshAlias, tokenIn } from '../../src/github/hosts.ts'
import { readItem } from '../../src/handoff/read.ts'
import { PROJECT_NAME, projectOfRemote, referenceOptionsOf, upgradedName } from '../../src/lists/settings.ts'

const ENTERPRISE = 'https://github.company.com/api/v3'

describe("a project's name", () => {
  it.each([
    ['github.com', 'Acme/Web', 'acme/web'],
    ['ssh.github.com', 'acme/web', 'acme/web'],
    ['github.com-work', 'acme/web', 'acme/web'],
    ['github-work', 'acme/web', 'acme/web'],
    ['github.company.com', 'acme/web', 'github.company.com/acme/web'],
    ['github.com.example.org', 'acme/web', 'github.com.example.org/acme/web'],
    ['notgithub.com', 'acme/web', 'notgithub.com/acme/web'],
    ['gitlab.com', 'acme/tools/web', 'gitlab.com/acme/tools/web'],
    ['gitlab.com-work', 'acme/web', 'gitlab.com/acme/web'],
    ['git.sr.ht', '~acme/web', 'git.sr.ht/acme/web'],
    ['nas', 'acme/web', 'nas/acme/web'],
  ])('on %s, %s is %s', (host, path, name) => {
    expect(projectOfRemote(host, path)).toBe(name)
    expect(name).toMatch(PROJECT_NAME)
  })

  it.each([
    [{ host: 'gitlab.com' }, 'gitlab.com/acme/web'],
    [{ host: 'github.com' }, 'acme/web'],
    [{ host: 'work' }, 'acme/web'],
    [{}, 'acme/web'],
  ])('from format 1 with %j is %s', (settings, name) => expect(upgradedName('acme/web', settings)).toBe(name))

  it('follows an alias of the SSH configuration', () => {
    const config = 'Host nas\r\n  HostName 10.0.0.2\r\nHost home work\r\n  User git\r\n  HostName=github.com\r\n'
    expect(hostOfSshAlias('work', config)).toBe('github.com')
    expect(hostOfSshAlias('other', config)).toBe('other')
  })
})

describe('a reference is looked up only on its own host', () => {
  const TEXT = 'See #1, other/api#2, https://github.com/a/b/pull/3 and https://github.company.com/c/d/pull/4'

  it.each([
    ['acme/web', 'github.com', undefined, 'acme/web#1 other/api#2 a/b#3 github.company.com#4'],
    ['acme/web', 'github.com', 'http://127.0.0.1:9', 'acme/web#1 other/api#2 a/b#3 github.company.com#4'],
    ['gitlab.com/acme/web', 'gitlab.com', undefined, '#1 api#2 a/b#3 github.company.com#4'],
    ['github.company.com/acme/web', undefined, undefined, '#1 api#2 a/b#3 github.company.com#4'],
    ['github.company.com/acme/web', undefined, ENTERPRISE, 'acme/web#1 other/api#2 github.com#3 c/d#4'],
    ['acme/web', 'github.com', ENTERPRISE, '#1 api#2 github.com#3 c/d#4'],
    ['acme/web', undefined, ENTERPRISE, 'acme/web#1 other/api#2 github.com#3 c/d#4'],
  ])('for %s on %s, with the API at %s', (project, host, apiUrl, refs) => {
    expect(readItem(TEXT, referenceOptionsOf(project, { host }, apiUrl)).refs.join(' ')).toBe(refs)
  })
})

describe('the token', () => {
  const ALL = { GH_TOKEN: 'gh', GITHUB_TOKEN: 'github', GITHUB_ENTERPRISE_TOKEN: 'enterprise' }

  it.each([
    [undefined, 'gh'],
    ['https://api.github.com', 'gh'],
    ['https://api.acme.ghe.com', 'gh'],
    ['http://localhost:9', 'gh'],
    [ENTERPRISE, 'enterprise'],
  ])('for %s is %s', (GITHUB_API_URL, token) => expect(tokenIn({ ...ALL, GITHUB_API_URL })).toBe(token))

  it("is never github.com's on Enterprise Server", () => {
    expect(tokenIn({ GH_TOKEN: 'gh', GITHUB_TOKEN: 'github', GITHUB_API_URL: ENTERPRISE })).toBeUndefined()
  })
})
