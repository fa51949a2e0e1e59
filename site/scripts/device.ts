/**
 * What the device keeps: a copy of each project's list, and the edits that are not sent yet. All of it is in the Cache
 * API, where the service worker (public/sw.js) can open a copy, and erase everything when the browser is refused.
 */
import { LEAVING_COOKIE } from '../../src/brief/html/sign-in.ts'
import { serverNow } from './clock.ts'
import { element, link } from './dom.ts'

const COPIES = 'ondeck-copies'
const YEAR_SECONDS = 365 * 86_400
const TIMEOUT_MS = 8000

/** A page on plain HTTP, other than on this machine, has no Cache API. */
export const canKeep = 'caches' in window

const otherTabs = new BroadcastChannel('ondeck')
let signedOut = false

/** Undefined once the browser is signed out, so that an answer still on its way is not kept. */
export const openCache = async (name: string): Promise<Cache | undefined> =>
  canKeep && !signedOut ? caches.open(name) : undefined

/** A request that is ended when the server takes too long, so that it does not hold a connection. */
export const fetchOrGiveUp = (address: string, init: RequestInit = {}): Promise<Response> =>
  fetch(address, { ...init, cache: 'no-store', signal: AbortSignal.timeout(TIMEOUT_MS) })

/** Keeps a page, marked as a copy, with the scripts that it needs. */
export async function keepCopy(address: string, page: Document, response: Response): Promise<void> {
  const copy = page.documentElement.cloneNode(true) as HTMLElement
  const now = serverNow()
  Object.assign((copy.querySelector('body') as HTMLElement).dataset, { connection: 'offline', skew: now - Date.now() })
  copy.querySelector('#seen')?.setAttribute('datetime', new Date(now).toISOString())
  const headers = {
    'content-type': 'text/html; charset=utf-8',
    'content-security-policy': response.headers.get('content-security-policy') ?? '',
  }
  const copies = await openCache(COPIES)
  if (!copies) return
  await copies.put(address, new Response(`<!doctype html>${copy.outerHTML}`, { headers }))
  for (const { name } of performance.getEntriesByType('resource')) {
    if (!name.includes('/_astro/') || (await copies.match(name, { ignoreVary: true }))) continue
    const script = await fetchOrGiveUp(name)
    if (script.headers.get('content-type')?.includes('javascript')) await copies.put(name, script)
  }
}

export async function dropCopy(address: string): Promise<void> {
  await (await openCache(COPIES))?.delete(address)
}

/** Takes the lists off this tab's screen and out of the device's storage. */
async function erase(): Promise<void> {
  signedOut = true
  const door = element('main', 'door', [element('h1', '', ['Signed out']), link('/', '', ['Sign in again'])])
  document.body.replaceChildren(door)
  document.title = 'ondeck'
  sessionStorage.clear()
  if (canKeep) await Promise.all((await caches.keys()).map((name) => caches.delete(name)))
}

export const isSignedOut = (): boolean => signedOut

/**
 * For when the server has refused this browser: clears the device and its other tabs, and shows the sign-in page.
 * It never returns, since the page that its caller would go on with is gone.
 */
export async function leaveRefused(): Promise<never> {
  otherTabs.postMessage('signed out')
  await erase()
  location.replace('/pair')
  return new Promise(() => {})
}

/** Signs out at once. With no connection, the server ends the pairing when it next hears from this browser. */
export async function signOut(): Promise<void> {
  // biome-ignore lint/suspicious/noDocumentCookie: Safari before 18.4 has no Cookie Store API.
  document.cookie = `${LEAVING_COOKIE}=1; path=/; max-age=${YEAR_SECONDS}; samesite=lax`
  otherTabs.postMessage('signed out')
  await erase()
  async function tellServer(): Promise<void> {
    const response = await fetchOrGiveUp('/sign-out', { method: 'POST' }).catch(() => undefined)
    if (response?.headers.has('ondeck-page')) location.replace('/pair')
    else addEventListener('online', tellServer, { once: true })
  }
  await tellServer()
}

otherTabs.addEventListener('message', erase)
