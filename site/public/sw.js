// Opens the copies that the pages keep (see scripts/device.ts) when the server cannot be reached, and erases all that
// the device holds when the server refuses the browser.
const COPIES = 'ondeck-copies'
const PATIENCE_MS = 4000

const NO_COPY = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="light dark">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>Offline · ondeck</title>
<main style="max-width:26rem;margin:16vh auto;padding:0 1rem;font:16px/1.45 system-ui"><h1>Offline</h1>
<p>The server cannot be reached, and this device has no copy of this page.</p>
<p><a href="/">Back to the list</a></p></main>`

async function erase(keep = () => false) {
  const names = await caches.keys()
  await Promise.all(names.filter((name) => !keep(name)).map((name) => caches.delete(name)))
}

/** A project's copy; for `/`, the overview or else the list that was seen last. */
async function copyFor({ pathname, searchParams }) {
  if (pathname !== '/' || searchParams.has('handoff') || !(await caches.has(COPIES))) return undefined
  const copies = await caches.open(COPIES)
  const project = searchParams.get('project')?.toLowerCase()
  if (project) return copies.match(`/?${new URLSearchParams({ project })}`)
  const lists = (await copies.keys()).filter(({ url }) => url.includes('?project='))
  return (await copies.match('/')) ?? (lists.length > 0 ? copies.match(lists.at(-1)) : undefined)
}

async function navigate(request) {
  const copy = await copyFor(new URL(request.url))
  const waiting = new AbortController()
  // A request that is given up is also ended, or it would hold one of the browser's few connections.
  const timer = copy && setTimeout(() => waiting.abort(), PATIENCE_MS)
  let response
  try {
    response = await fetch(request, { signal: waiting.signal })
  } catch {
    return copy ?? new Response(NO_COPY, { status: 503, headers: { 'content-type': 'text/html; charset=utf-8' } })
  } finally {
    clearTimeout(timer)
  }

  const isOwn = response.headers.has('ondeck-page')
  if (isOwn && response.status === 401) {
    new BroadcastChannel('ondeck').postMessage('signed out')
    await erase()
  }
  // A proxy may ask the user to sign in to it first. Any other answer of its own is not the list.
  const isProxySignIn = response.type === 'opaqueredirect' || response.status === 401
  const isUsable = isOwn ? response.status < 500 : isProxySignIn
  return isUsable ? response : (copy ?? response)
}

self.addEventListener('install', () => self.skipWaiting())
self.addEventListener('activate', (event) =>
  event.waitUntil(Promise.all([erase((name) => name.startsWith('ondeck-')), self.clients.claim()])),
)

self.addEventListener('fetch', (event) => {
  const { request } = event
  const { pathname } = new URL(request.url)
  if (request.mode === 'navigate' && request.method === 'GET') event.respondWith(navigate(request))
  else if (pathname.startsWith('/_astro/')) {
    event.respondWith(caches.match(pathname, { ignoreVary: true }).then((kept) => kept ?? fetch(request)))
  }
})
