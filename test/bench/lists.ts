import { hoursAgo } from '../support/cli.ts'
import type { GitHubStandIn } from '../support/github/index.ts'
import type { TextSource } from './corpus.ts'
import { textOfLength } from './history-growth.ts'

/** Sentences made of the corpus's own words. */
export function titlesOf(source: TextSource, count: number): string[] {
  const words = textOfLength(source, count * 400).match(/\b[a-z]{3,12}\b/g) ?? []
  return Array.from({ length: count }, (_, index) =>
    Array.from({ length: 10 }, (_, word) => words[(index * 10 + word) % words.length]).join(' '),
  )
}

/** A hand-off with a group for every ten items, and a reference in each. */
export const handoffOf = (titles: string[], refOf = (index: number) => `#${index + 1}`): string =>
  `## Next steps\n${titles.map((title, index) => `${index % 10 ? '' : `\n### Group ${index / 10}\n`}- [ ] ${index + 1}. Fix **${title.replace(' ', '** ')} (PR ${refOf(index)})`).join('\n')}\n`

/** Gives a repository one pull request a title, and merges every tenth. */
export function populate(github: GitHubStandIn, repository: string, titles: string[]): void {
  for (const [index, title] of titles.entries()) {
    github.pull(`${repository}#${index + 1}`, { title, createdAt: hoursAgo(99), updatedAt: hoursAgo(50) })
    if (index % 10 === 9) github.merge(`${repository}#${index + 1}`, hoursAgo(1))
  }
}
