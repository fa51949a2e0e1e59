// Keeps the last list for when the server cannot be reached, and drops it once the browser is signed out.
const CACHE = 'ondeck'
const PATIENCE_MS = 4000

/** Rises at each sign-out, so that an answer still on its way is not kept. */
let era = 0

function forget() {
  era++
  return caches.delete(CACHE)
}

async function keep(address, response, askedIn) {
  if (response.status === 401) return forget()
  if (response.status !== 200 || askedIn !== era) return
  const cache = await caches.open(CACHE)
  const scripts = (await response.clone().text()).match(/\/_astro\/[\w.-]+\.js/g) ?? []
  await cache.put(address, response)
  for (let script = scripts.pop(); script; script = scripts.pop()) {
    if (await cache.match(script)) continue
    await cache.add(script)
    const code = await (await cache.match(script)).text()
    scripts.push(...[...code.matchAll(/["']\.(\/[\w.-]+\.js)["']/g)].map(([, name]) => `/_astro${name}`))
  }
}

async function list(event) {
  const askedIn = era
  const live = fetch(event.request).then((response) => {
    event.waitUntil(keep(event.request.url, response.clone(), askedIn))
    return response
  })
  const kept = event.request.mode === 'navigate' && (await caches.match(event.request.url, { ignoreVary: true }))
  if (!kept) return live
  const answered = live.then((response) => (response.status >= 500 ? kept : response)).catch(() => kept)
  return Promise.race([answered, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))])
}

self.addEventListener('install', () => self.skipWaiting())
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()))

// A page that loaded before this worker did sends its address.
self.addEventListener('message', (event) => {
  const askedIn = era
  if (new URL(event.data).pathname !== '/') return
  const copy = async () =>
    (await caches.match(event.data, { ignoreVary: true })) ?? keep(event.data, await fetch(event.data), askedIn)
  event.waitUntil(copy())
})

self.addEventListener('fetch', (event) => {
  const { pathname } = new URL(event.request.url)
  if (pathname === '/') event.respondWith(list(event))
  else if (pathname === '/sign-out') event.waitUntil(forget())
  else if (pathname.startsWith('/_astro/')) {
    event.respondWith(caches.match(pathname, { ignoreVary: true }).then((kept) => kept ?? fetch(event.request)))
  }
})
