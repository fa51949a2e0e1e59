import { repositoryOf } from './names.ts'
import type { Target } from './targets.ts'

/** Something that a reading had to go without. */
export type Gap = 'checks' | 'boards' | 'discussions' | 'absent' | 'forbidden' | 'category' | 'anonymous'

export const SIGN_IN = 'Run `gh auth login` or set GITHUB_TOKEN (on Enterprise Server, GH_ENTERPRISE_TOKEN)'

export function noticeOf(gap: Gap, target: Target): string {
  const scope = 'ref' in target ? repositoryOf(target.ref) : target.scope
  switch (gap) {
    case 'checks':
      return 'The GitHub token cannot read checks, so CI failures may be missing. Let it read commit statuses.'
    case 'boards':
      return 'The GitHub token cannot read project boards, so board moves are left out. Give it read:project (`gh auth refresh -s read:project`).'
    case 'discussions':
      return 'The GitHub token cannot read discussions, so they and ideas are left out. Let it read Discussions.'
    case 'absent':
      return `GitHub shows no ${scope}, so nothing new is listed from it. Check the name, and that a token can read it.`
    case 'forbidden':
      return `The GitHub token may not read all of ${scope}. Let it read issues, pull requests and contents there, and authorise it for single sign-on if that is required.`
    case 'category':
      return `${scope} has no Discussions category of the name that "ideas" gives in .ondeck.json. Correct the name.`
    case 'anonymous':
      return `With no GitHub token, private repositories, discussions, ideas, checks, reviews, conflicts, comments, reopenings and boards are not read. ${SIGN_IN}.`
  }
}
