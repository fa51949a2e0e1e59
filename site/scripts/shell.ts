/** What every signed-in page does: menus, signing out, true times, and tabs that stay with their project. */
import { listAddress } from '../../src/brief/html/page.ts'
import { updateTimes } from './clock.ts'
import { signOut } from './device.ts'

const AGEING_MS = 10_000

const openPopups = (): HTMLDetailsElement[] => [...document.querySelectorAll<HTMLDetailsElement>('.popup[open]')]

function close(popup: HTMLDetailsElement): void {
  for (const details of [popup, ...popup.querySelectorAll('details')]) details.open = false
}

// Not `click`, which Safari does not send for a tap on plain text.
document.addEventListener('pointerup', ({ target }) => {
  for (const popup of openPopups()) if (!popup.contains(target as Node)) close(popup)
})

document.addEventListener(
  'toggle',
  ({ target }) => (target as Element).querySelector(':scope.popup[open] > div')?.scrollIntoView({ block: 'nearest' }),
  { capture: true },
)

document.addEventListener('keydown', ({ key }) => {
  if (key !== 'Escape') return
  for (const popup of openPopups()) {
    if (popup.contains(document.activeElement)) popup.querySelector('summary')?.focus()
    close(popup)
  }
})

document.addEventListener('submit', (event) => {
  if (!(event.target as Element).closest('#sign-out')) return
  event.preventDefault()
  void signOut()
})

// The history pages belong to no project, so their List tab leads to the one that this tab last showed.
const shownProject = document.querySelector('main')?.dataset.project
const lastProject = sessionStorage.getItem('project')
const listTab = document.querySelector('#tab-list[aria-current="false"]')
if (shownProject) sessionStorage.setItem('project', shownProject)
else if (lastProject) listTab?.setAttribute('href', listAddress(lastProject))

updateTimes(document)
setInterval(() => updateTimes(document), AGEING_MS)
document.addEventListener('visibilitychange', () => updateTimes(document))

navigator.serviceWorker?.register('/sw.js').catch(() => undefined)
