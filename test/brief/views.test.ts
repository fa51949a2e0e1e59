import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { deltaChanges } from '../../src/brief/changes.ts'
import { asOf } from '../../src/brief/freshness.ts'
import { listHtml } from '../../src/brief/html/list.ts'
import { overviewText, summaryOf } from '../../src/brief/overview.ts'
import { reconcile } from '../../src/brief/reconcile.ts'
import { briefText } from '../../src/brief/text.ts'
import { readHandoff } from '../../src/handoff/read.ts'
import { PLAIN, richStyle } from '../../src/text/terminal.ts'
import { list } from '../support/app.ts'

const NOW = Date.parse('2027-01-02T09:00:00Z')
const at = (hour: number) => new Date(NOW - hour * 3_600_000).toISOString()

const subject = (number: number, state: string, closedAt: string | null = null, title = `Title ${number}`) => ({
  ref: `acme/web#${number}`,
  kind: 'pull',
  state,
  title,
  url: `https://github.com/acme/web/pull/${number}`,
  createdAt: at(99),
  closedAt,
})

function briefOf(markdown: string, subjects = [], news = []) {
  const parsed = readHandoff([{ source: 'HANDOFF.md', markdown }], { repository: 'acme/web' })
  const refs = Object.fromEntries(subjects.map((known) => [known.ref, known]))
  const delta = { at: at(0), error: null, notices: [], refs, news, ideas: null }
  return asOf(
    reconcile({ project: 'acme/web', handoff: { ...parsed, id: 'h', source: 'HANDOFF.md', at: at(5) }, delta }),
    NOW,
  )
}

test('reads as struck through a pipe, below the open items', () => {
  const brief = briefOf(list('[ ] 1. Land #1', '[ ] 2. Read [the plan](https://example.com/plan)'), [
    subject(1, 'merged', at(1)),
  ])
  expect(briefText(brief, { style: PLAIN, now: NOW })).toMatchInlineSnapshot(`
    "acme/web · provisional
    Hand-off: HANDOFF.md, 5 h ago · GitHub: checked just now · Judgment: none yet

    Next steps
      [ ] 2. Read the plan <https://example.com/plan>

    Finished
      [struck] 1. Land #1
          ↳ #1 merged: "Title 1""
  `)
})

test('has colour, strike-through and links at a terminal, and wraps to its width', () => {
  const brief = briefOf(list('Land #1', 'word '.repeat(40)), [subject(1, 'merged', at(1))])
  const text = briefText(brief, { style: richStyle(60), now: NOW })
  expect(text).toContain('\x1b[9mLand ')
  expect(text).toContain('\x1b]8;;https://github.com/acme/web/issues/1\x1b\\')
  const words = text.split('\n').filter((line) => line.includes('word'))
  expect(words.join('').match(/word/g)).toHaveLength(40)
  expect(Math.max(...words.map((line) => line.length))).toBeLessThanOrEqual(60)
})

test("lets no control character of anyone's reach the terminal", () => {
  const nasty = 'a\x1b[2Jb\x07c\x9b31md\u202ee\rf'
  const brief = briefOf(
    `## Next steps ${nasty}\n- Land #1 ${nasty} &#27;[2J\n  \`\`\`\n  ${nasty.replace('\r', '')}\n  \`\`\`\n`,
    [subject(1, 'merged', at(1), nasty)],
    [subject(2, 'open', null, nasty)],
  )
  const text = briefText(brief, { style: PLAIN, now: NOW })
  expect([...text].filter((character) => /[\p{Cc}\u202e]/u.test(character) && character !== '\n')).toEqual([])
  expect(text).toContain('Land #1')
})

test('within a limit, puts open items first and counts whatever is cut', () => {
  const items = Array.from(
    { length: 300 },
    (_, index) => `[${index < 50 ? 'x' : ' '}] Task ${index} ${'long '.repeat(12)}`,
  )
  const text = briefText(briefOf(list(...items), [], [subject(2, 'open')]), { style: PLAIN, now: NOW, limit: 9900 })
  const shown = text.match(/\[ \] \d+\. Task/g).length
  expect(text.length).toBeLessThanOrEqual(9900)
  expect(text).toMatch(/^acme\/web · provisional\nHand-off/)
  expect(text).toContain(`Cut for length: ${250 - shown} open items, 50 finished items, 1 new event.`)
})

test('tells what a refresh changed', () => {
  const markdown = list('Land #1', 'Land #2', 'Land #3')
  const after = briefOf(
    markdown,
    [subject(1, 'merged', at(1)), { ...subject(2, 'open'), ciFailed: true }, subject(3, 'open')],
    [subject(4, 'open')],
  )
  expect(deltaChanges(briefOf(markdown), after, PLAIN)).toMatchInlineSnapshot(`
    [
      "  changed  "Land #2": #2 open, CI failed",
      "  struck   "Land #1": #1 merged: "Title 1"",
      "  open     #3",
      "  opened   #4 "Title 4"",
    ]
  `)
})

test('keeps markup, script links and remote images inert on the page', async () => {
  const hostile =
    '<img src=x onerror=alert(1)> [go](javascript:alert(1)) ![pic](https://example.com/a.png) <script>alert(1)</script>'
  const news = { ...subject(2, 'open', null, hostile), url: 'javascript:alert(1)' }
  const page = String(
    await listHtml(briefOf(list(`Land #1 ${hostile}`), [subject(1, 'merged', at(1), `"${hostile}`)], [news]), {
      now: NOW,
      projects: [],
    }),
  )
  expect(page).not.toMatch(/<img|<script|href="javascript/i)
  expect(page).toContain('&lt;script&gt;')
})

test('strikes an item exactly when a reference closed after it was written and none is open or unknown', async () => {
  const fates = fc.array(fc.constantFrom('open', 'unknown', 'closed before', 'closed after', 'merged after'), {
    maxLength: 5,
  })
  await fc.assert(
    fc.property(fc.array(fates, { minLength: 1, maxLength: 6 }), (items) => {
      const number = (item: number, ref: number) => 100 + item * 10 + ref
      const markdown = list(
        ...items.map((refs, item) => `Task ${item}: ${refs.map((_, ref) => `PR #${number(item, ref)}`).join(' and ')}`),
      )
      const subjects = items.flatMap((refs, item) =>
        refs.flatMap((fate, ref) =>
          fate === 'unknown'
            ? []
            : subject(
                number(item, ref),
                fate.split(' ')[0],
                fate === 'open' ? null : at(fate.endsWith('after') ? 1 : 9),
              ),
        ),
      )
      const brief = briefOf(markdown, subjects)
      expect(brief.items).toHaveLength(items.length)
      items.forEach((refs, item) => {
        const finished =
          refs.some((fate) => fate.endsWith('after')) && !refs.includes('open') && !refs.includes('unknown')
        expect(brief.items.find(({ text }) => text.startsWith(`Task ${item}:`)).state).toBe(
          finished ? 'struck' : 'open',
        )
      })
    }),
    { seed: 7 },
  )
})

test('names an awaited reference once, with its signals', async () => {
  const brief = briefOf(list('After #1 and #2 merge, deploy to production'), [
    subject(1, 'open'),
    { ...subject(2, 'open'), ciFailed: true },
  ])
  const details = briefText(brief, { style: PLAIN, now: NOW }).split('↳ ').slice(1)
  expect(details).toEqual(['waiting on #1 · waiting on #2, CI failed'])
  const page = String(await listHtml(brief, { now: NOW, projects: [] }))
  expect(page.match(/waiting on <b>#\d<\/b>[^<]*/g)).toEqual([
    'waiting on <b>#2</b>, CI failed',
    'waiting on <b>#1</b>',
  ])
})

test('gives the title of the one reference in an item that says little else', async () => {
  const brief = briefOf(list('Land #1', 'Land #2 and #3', 'Land the change that streams the exports (#4)'), [
    subject(1, 'open', null, 'Round <b>tax</b>\nto 0.05'),
    ...[2, 3, 4].map((number) => subject(number, 'open')),
  ])
  expect(briefText(brief, { style: PLAIN, now: NOW }).match(/↳ .*/g)).toEqual([
    '↳ #1 open: "Round <b>tax</b> to 0.05"',
    '↳ #2 open · #3 open',
    '↳ #4 open',
  ])
  const page = String(await listHtml(brief, { now: NOW, projects: [] }))
  expect(page).toContain('<span class="aside">&quot;Round &lt;b&gt;tax&lt;/b&gt; to 0.05&quot;</span>')
})

test('names the top item once in the overview, also where it is due', () => {
  const brief = briefOf(list('Renew the certificate by 2027-01-03'))
  const [, ...lines] = overviewText([summaryOf('acme/web', [brief])], { style: PLAIN, now: NOW }).split('\n')
  expect(lines).toEqual(['  due: Renew the certificate by 2027-01-03'])
})

test('names what is due in the overview', () => {
  const brief = briefOf(list('Rest', 'Renew the certificate by 2027-01-03', 'File the report by 2027-06-01'))
  expect(
    overviewText([summaryOf('acme/web', [brief])], { style: PLAIN, now: NOW })
      .split('\n')
      .slice(1),
  ).toEqual(['  next: Rest', '  due: Renew the certificate by 2027-01-03'])
})
