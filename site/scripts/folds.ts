/** Folds that a link leads into, and the one whose content is fetched when it is opened. */
import { fetchOrGiveUp } from './device.ts'

/** Where the fetch fails, the link that the fold holds stays. */
export async function fillFolds(view: Element): Promise<void> {
  const holder = view.querySelector<HTMLElement>('details[open] > [data-fetched=""]')
  const link = holder?.querySelector('a')
  if (!holder || !link) return
  const response = await fetchOrGiveUp(link.href).catch(() => undefined)
  const page = response?.headers.has('ondeck-page') ? await response.text() : ''
  const parts = new DOMParser().parseFromString(page, 'text/html').getElementById('parts')
  if (!parts) return
  holder.dataset.fetched = 'yes'
  holder.replaceChildren(parts)
}

export function watchFolds(view: HTMLElement): void {
  view.addEventListener('toggle', () => fillFolds(view), { capture: true })
  view.addEventListener('click', ({ target }) => {
    const anchor = (target as Element).closest('a[href^="#"]')?.getAttribute('href')
    const fold = anchor && document.getElementById(anchor.slice(1))?.closest('details')
    if (fold) fold.open = true
  })
}
