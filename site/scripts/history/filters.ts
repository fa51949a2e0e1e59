import type { FilterChoices } from '../../../src/history/types.ts'
/** The search form. The page's address holds its state, so that Back, reload and links all work. */
import { byId, element } from '../dom.ts'
import { changeAddress, fromAddress, type QueryFields } from './requests.ts'
import { SEARCH_FIELDS } from './rows.ts'
import { agentName } from './wording.ts'

const FIELDS = [...SEARCH_FIELDS, 'any', 'project', 'source', 'since', 'until', 'parent'] as const

/** The fields that have no control. A link sets them, and a chip shows and removes each. */
const CHIPS = { ref: 'Worked on', file: 'File', role: 'Only in', match: 'Match', parent: 'Subagents of' }

const BETWEEN = 'between'
const DATE = /^\d{4}-\d\d-\d\d$/
const TYPING_PAUSE_MS = 150

const input = byId<HTMLInputElement>('q')
const project = byId<HTMLSelectElement>('project')
const source = byId<HTMLSelectElement>('source')
const period = byId<HTMLSelectElement>('period')
const since = byId<HTMLInputElement>('since')
const until = byId<HTMLInputElement>('until')

/** A date in the address is a day in the reader's time zone, which the server does not know. */
function instantOf(given: string | undefined, time: string): string | undefined {
  if (!given || !DATE.test(given)) return given
  // A day that does not exist is left for the server to refuse.
  return new Date(`${given}T${time}`).toJSON() ?? given
}

/** What the address asks for, in the server's terms. */
export function currentRequest(): QueryFields {
  const fields = fromAddress(FIELDS)
  return { ...fields, since: instantOf(fields.since, '00:00'), until: instantOf(fields.until, '23:59:59.999') }
}

/** A list's link to an item's sessions brings the item's `words`, which stand in for a query where none is typed. */
export function unfilteredRequest(): QueryFields {
  const { q, words, current_project } = fromAddress(['q', 'words', 'current_project'])
  return { q: q ?? words, current_project }
}

export const hasFilters = ({ q, current_project, ...filters }: QueryFields): boolean =>
  Object.values(filters).some(Boolean)

/** The chosen value stays on offer even if no session has it. */
function offer(select: HTMLSelectElement, values: string[], chosen = '', nameOf = (value: string) => value): void {
  const offered = new Set(Array.from(select.options, ({ value }) => value))
  for (const value of new Set([...values, chosen])) {
    if (!offered.has(value)) select.add(new Option(nameOf(value), value))
  }
  select.value = chosen
}

export function showChoices({ projects, sources }: FilterChoices): void {
  offer(project, projects, project.value)
  offer(source, sources, source.value, agentName)
}

function showChips(changed: () => void): void {
  const fields = fromAddress(Object.keys(CHIPS) as (keyof typeof CHIPS)[])
  for (const [name, value] of Object.entries(fields)) {
    const text = `${CHIPS[name as keyof typeof CHIPS]} ${value.replaceAll(',', ', ')}`
    const chip = element('button', 'removable', [text])
    chip.type = 'button'
    chip.ariaLabel = `${text}: remove this filter`
    chip.addEventListener('click', () => {
      chip.remove()
      input.focus()
      changeAddress({ [name]: null })
      changed()
    })
    byId('chips').append(chip)
  }
}

function fillControls(): void {
  const fields = fromAddress(FIELDS)
  const hasDates = fields.until !== undefined || DATE.test(fields.since ?? '')
  input.value = fields.q ?? input.value
  offer(project, [], fields.project)
  offer(source, [], fields.source, agentName)
  offer(period, [], hasDates ? BETWEEN : fields.since, (age) => `Since ${age}`)
  since.value = fields.since ?? ''
  until.value = fields.until ?? ''
  byId('dates').hidden = !hasDates
}

/** Fills the form from the address, and from then on keeps the address in step with the form. */
export function connectFilters(changed: () => void): void {
  let pause: number | undefined
  function apply(): void {
    clearTimeout(pause)
    const hasDates = period.value === BETWEEN
    byId('dates').hidden = !hasDates
    const dates = hasDates ? { since: since.value, until: until.value } : { since: period.value, until: null }
    changeAddress({ q: input.value.trim(), project: project.value, source: source.value, ...dates })
    changed()
  }

  fillControls()
  showChips(changed)
  byId('search').addEventListener('input', ({ target }) => {
    clearTimeout(pause)
    pause = window.setTimeout(apply, target === input ? TYPING_PAUSE_MS : 0)
  })
  // A form with several fields and no button is not sent by Enter.
  input.addEventListener('keydown', ({ key, isComposing }) => {
    if (key !== 'Enter' || isComposing) return
    apply()
    if (matchMedia('(pointer: coarse)').matches) input.blur()
  })
  byId('search').addEventListener('submit', (event) => event.preventDefault())
}
