/** Keeps the reader's place on a page whose content is loaded and changed by a script. */
import { countLeading } from '../../../src/history/search/bisect.ts'

/** Where the reader is: an element, by its `data-at`, and its distance from the top of the window. */
export interface ScrollPlace {
  at: string
  top: number
}

const topOf = (element: Element): number => element.getBoundingClientRect().top

const anchors = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>('[data-at]')]

/** The element with this `data-at`. Where that is a byte of a log, the nearest one before it will do. */
export function anchorAt(at: string): HTMLElement | undefined {
  let nearest: HTMLElement | undefined
  for (const anchor of anchors()) {
    if (anchor.dataset.at === at) return anchor
    const byte = Number(anchor.dataset.at)
    if (byte <= Number(at) && byte > Number(nearest?.dataset.at ?? -1)) nearest = anchor
  }
  return nearest
}

export function currentPlace(): ScrollPlace | undefined {
  const all = anchors()
  const at = (all[countLeading(all, (anchor) => topOf(anchor) < 0)] ?? all.at(-1))?.dataset.at
  const anchor = at && anchorAt(at)
  return anchor ? { at, top: topOf(anchor) } : undefined
}

export function returnTo(place: ScrollPlace | undefined): void {
  const anchor = place && anchorAt(place.at)
  const distance = anchor ? topOf(anchor) - place.top : 0
  // Even a scroll by nothing would stop a swipe.
  if (Math.abs(distance) >= 1) scrollBy(0, distance)
}

/** Changes the page without moving what the reader is looking at. */
export function keepingPlace(change: () => void): void {
  const place = currentPlace()
  change()
  returnTo(place)
}

/**
 * Keeps a little state for this step of the browser's history, through Back and reload.
 * The browser's own scroll position is no use, since the page is empty when the browser would restore it.
 *
 * @param stateNow Must hold no text of a log, since it outlives the page.
 * @returns What was kept when the reader last left this step.
 */
export function keepForReturn<State>(stateNow: () => State | undefined): State | undefined {
  history.scrollRestoration = 'manual'
  const key: string = history.state?.key ?? `place ${Math.random()}`
  history.replaceState({ key }, '')
  function save(): void {
    const state = stateNow()
    if (state) sessionStorage.setItem(key, JSON.stringify(state))
  }
  addEventListener('pagehide', save)
  document.addEventListener('visibilitychange', save)
  return JSON.parse(sessionStorage.getItem(key) ?? 'null') ?? undefined
}
