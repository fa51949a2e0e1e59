const listOf = (list: string): string[] => list.trim().split(/\s+/)

/** Words that say nothing about what is sought. A query is searched without them, unless it has no others. */
export const STOP_WORDS = new Set([
  ...listOf(`
    a about after all also am an and any are as at be because been before being both but by can cannot could did do
    does doing done for from had has have having he her here hers him his how i if in into is it its just me might
    more most much my no nor not of on once only or other our out over own same she should so some such than that the
    their them then there these they this those through to too under until up us very was we were what when where
    which while who whom whose why will with would you your`),
  ...listOf(`aren't can't couldn't didn't doesn't don't hasn't haven't i'd i'll i'm i've isn't let's shouldn't
    wasn't we'd we'll we're we've weren't won't wouldn't you'd you'll you're you've they're they've`),
  ...listOf('的 了 是 在 和 吗 呢 我 我们 什么 怎么 为什么 の は が を に で と も へ か た て し だ です ます'),
])

/** Forms of one word that stemming does not bring together. */
export const IRREGULAR_FORMS: string[][] = `
  begin began begun, break broke broken, bring brought, build built, buy bought, catch caught, child children,
  choose chose chosen, come came, draw drew drawn, drive drove driven, eat ate eaten, fall fell fallen, feel felt,
  find found, fly flew flown, forget forgot forgotten, freeze froze frozen, get got gotten, give gave given,
  go went gone, grow grew grown, hang hung, hear heard, hide hid hidden, hold held, index indices, keep kept,
  know knew known, lose lost, make made, mean meant, meet met, override overrode overridden, pay paid,
  rebuild rebuilt, rewrite rewrote rewritten, run ran, say said, see saw seen, sell sold, send sent,
  speak spoke spoken, spend spent, stick stuck, take took taken, teach taught, tell told, think thought,
  throw threw thrown, win won, write wrote written`
  .split(',')
  .map(listOf)

/** The index holds stems, so a word that breaks off inside one of these endings is the start of nothing in it. */
export const ENDINGS = ['ation', 'ing']

export const MONTHS = listOf('january february march april may june july august september october november december')

/** What `#3` counts where one of these stands before it. */
export const COUNTED_THINGS = new Set(
  listOf(`attempt build case chunk color colour background fill example frame hunk item iteration job layer line option
    point process request retry row rule run stage step test thread try worker`),
)

/** What follows a step's number in the output of `docker build`. */
export const BUILD_STEP_WORDS = new Set(
  listOf('done cached canceled error building exporting extracting naming resolve sha256 transferring writing'),
)

/** The commands of `gh pr` and `gh issue` that take a number. */
export const GH_COMMANDS = new Set(
  listOf(`checkout checks close co comment delete develop diff edit lock merge pin ready reopen revert review transfer
    unlock unpin update-branch view`),
)

/** The flags of those commands whose value can be a number. */
export const GH_NUMBER_FLAGS = new Set(listOf('--interval -i --milestone --body --title --branch --name'))
