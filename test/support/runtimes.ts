import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { cleanEnv, ROOT, removeFolder, scratchFolder } from './cli.ts'

export const RUNTIMES = ['node', 'deno', 'workerd'] as const
export type Runtime = (typeof RUNTIMES)[number]

export const ADMIN = `ondeck_${'a1'.repeat(24)}`
export const WEBHOOK_SECRET = 'a secret for the tests'
/** Set ONDECK_TEST_DENO to try another version. */
export const DENO = process.env.ONDECK_TEST_DENO ?? join(ROOT, 'node_modules', '.bin', 'deno')

interface Running {
  url: string
  /** Runs the runtime's own cron handler once. */
  cron(): Promise<void>
  /** Node and Deno die of SIGKILL. Any runtime can be started again on the same `folder`. */
  kill(): Promise<void>
}

async function startProcess(runtime: 'node' | 'deno', folder: string, vars: Record<string, string>): Promise<Running> {
  const entry = join(ROOT, 'test', 'support', 'cron-on-demand.ts')
  const [program, args] = runtime === 'node' ? [process.execPath, [entry]] : [DENO, ['run', '-A', entry]]
  const env = {
    ...cleanEnv(folder),
    PORT: '0',
    NO_COLOR: '1',
    DENO_NO_UPDATE_CHECK: '1',
    DENO_DIR: join(ROOT, 'node_modules', '.cache', 'deno'),
    ...vars,
  }
  // In a group of its own, so that one signal reaches the launcher and the runtime.
  const child = spawn(program, args, { cwd: ROOT, env, detached: true })
  let output = ''
  const listeners = new Set<() => void>()
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => {
      output += text
      for (const listener of listeners) listener()
    })
  }
  const closed = once(child, 'close')
  const printed = (pattern: RegExp) =>
    new Promise<string>((resolve, reject) => {
      const look = () => void (pattern.test(output) && resolve(pattern.exec(output)?.[0] as string))
      listeners.add(look)
      closed.then(() => reject(new Error(output)))
      look()
    })

  let ticks = 0
  return {
    url: await printed(/http:\/\/127\.0\.0\.1:\d+(?=\D)/),
    async cron() {
      child.stdin.write(`${++ticks}\n`)
      await printed(new RegExp(`ticked ${ticks}\n`))
    },
    async kill() {
      if (child.exitCode === null && child.signalCode === null) process.kill(-(child.pid as number), 'SIGKILL')
      await closed
    },
  }
}

export interface WorkerdOptions {
  /** The checkout whose wrangler.toml is used. */
  root?: string
  /** Another entry point than the one that it names. */
  main?: string
}

async function startWorkerd(folder: string, vars: Record<string, string>, options: WorkerdOptions): Promise<Running> {
  Object.assign(process.env, {
    WRANGLER_SEND_METRICS: 'false',
    CLOUDFLARE_CF_FETCH_ENABLED: 'false',
    WRANGLER_WRITE_LOGS: 'false',
  })
  const { unstable_startWorker } = await import('wrangler')
  const { GITHUB_API_URL, GITHUB_TOKEN } = cleanEnv(folder) as Record<string, string>
  const variables = Object.entries({ GITHUB_API_URL, GITHUB_TOKEN, ...vars })
  const worker = await unstable_startWorker({
    config: join(options.root ?? ROOT, 'wrangler.toml'),
    entrypoint: options.main,
    bindings: Object.fromEntries(variables.map(([name, value]) => [name, { type: 'plain_text', value }])),
    dev: {
      server: { hostname: '127.0.0.1', port: 0 },
      persist: join(folder, 'workerd'),
      inspector: false,
      watch: false,
      logLevel: 'error',
    },
  })
  const { origin } = await worker.url
  return {
    url: origin,
    async cron() {
      const response = await fetch(`${origin}/cdn-cgi/handler/scheduled`)
      if (!response.ok) throw new Error(`The cron ended with "${await response.text()}".`)
    },
    kill: () => worker.dispose(),
  }
}

/** Starts the real entry point of a runtime, on new storage unless `folder` is given. */
export async function startRuntime(
  runtime: Runtime,
  variables: Record<string, string> = {},
  folder = scratchFolder(),
  workerd: WorkerdOptions = {},
) {
  const vars = { ONDECK_TOKEN: ADMIN, ONDECK_WEBHOOK_SECRET: WEBHOOK_SECRET, ...variables }
  const running = await (runtime === 'workerd'
    ? startWorkerd(folder, vars, workerd)
    : startProcess(runtime, folder, vars))
  return {
    ...running,
    folder,
    ...restClient((path, init) => fetch(running.url + path, init)),
    /** What makes the CLI use this server. */
    env: { ONDECK_URL: running.url, ONDECK_TOKEN: ADMIN },
    async close() {
      await running.kill()
      removeFolder(folder)
    },
  }
}

export type Server = Awaited<ReturnType<typeof startRuntime>>

interface Ask {
  method?: string
  /** A string or bytes go as they are, anything else as JSON. */
  body?: unknown
  /** The admin token unless given; null for none. */
  token?: string | null
  headers?: Record<string, string>
}

export function restClient(send: (path: string, init: RequestInit) => Response | Promise<Response>) {
  async function request(
    path: string,
    { body, method = body === undefined ? 'GET' : 'POST', token = ADMIN, headers }: Ask = {},
  ) {
    const raw = body === undefined || typeof body === 'string' || body instanceof Uint8Array
    return send(path, {
      method,
      redirect: 'manual',
      body: raw ? (body as BodyInit | undefined) : JSON.stringify(body),
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(!raw && { 'content-type': 'application/json' }),
        ...headers,
      },
    })
  }
  /** Gives the answer's JSON, and throws unless the status is 200. */
  async function json(path: string, body?: unknown, ask?: Ask) {
    const response = await request(path, { body, ...ask })
    if (response.status !== 200) throw new Error(`${path} answered ${response.status}: ${await response.text()}`)
    return response.json()
  }
  return { request, json }
}
