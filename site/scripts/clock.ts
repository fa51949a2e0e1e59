/** Times by the server's clock, which a phone's may be far from. */
import { ago } from '../../src/text/phrases.ts'

/** How far the server's clock is ahead of this device's. A kept copy carries the last value known. */
let skew = Number(document.body.dataset.skew ?? 0)

export const serverNow = (): number => Date.now() + skew

export function setClock(response: Response): void {
  skew = Date.parse(response.headers.get('date') ?? '') - Date.now() || skew
}

/** Brings every age up to date, and puts every date into the reader's zone. */
export function updateTimes(root: ParentNode): void {
  for (const time of root.querySelectorAll<HTMLTimeElement>('time[datetime]')) {
    const text = time.classList.contains('date')
      ? new Date(time.dateTime).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })
      : ago(time.dateTime, serverNow())
    if (time.textContent !== text) time.textContent = text
  }
}
