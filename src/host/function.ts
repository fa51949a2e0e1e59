import { readFile } from 'node:fs/promises'
import type { Storage } from 'unstorage'
import { OWNER } from '../access/scopes.ts'
import { runCron } from '../api/cron.ts'
import { connect } from '../api/engine.ts'
import { createApp } from '../api/http/app.ts'
import type { App } from '../api/http/auth.ts'
import type { Host } from '../api/http/host.ts'
import type { Call } from '../api/operation.ts'
import { listProjects } from '../api/operations/projects.ts'
import { retentionDays } from '../api/retention.ts'
import { messageOf, OndeckError } from '../errors.ts'
import { complain } from '../system/streams.ts'
import { openEngines } from './engines.ts'
import { fileKv } from './file-kv.ts'
import { packageFile } from './installation.ts'

export const DEFAULT_PORT = 4747

/** Hosts that throw their disk away, by the variable that each sets. */
const FORGETFUL_HOSTS = {
  DENO_DEPLOYMENT_ID: 'Deno Deploy',
  DENO_DEPLOY: 'Deno Deploy',
  AWS_LAMBDA_FUNCTION_NAME: 'AWS Lambda',
  VERCEL: 'Vercel',
  DYNO: 'Heroku',
}

export const siteAsset: Host['asset'] = (path) => readFile(packageFile('dist', 'site', path)).catch(() => undefined)

export interface DiskFunction {
  app: App
  call: Call
  /** One run of the cron, after any that is still going. It never rejects. */
  cron(): Promise<void>
}

/** The function on a machine with a disk, for Node and Deno. It rejects where the store cannot be kept or opened. */
export async function openFunction(options: {
  home: string
  adminToken?: string
  kv?: Storage
  compress?: boolean
  jsonBody?: Host['jsonBody']
}): Promise<DiskFunction> {
  const forgetful = Object.entries(FORGETFUL_HOSTS).find(([variable]) => process.env[variable])?.[1]
  if (forgetful) {
    throw new OndeckError(
      'unavailable',
      `${forgetful} has no durable disk, so ondeck would lose your hand-offs and history there. Run it on a machine with a disk, or on Cloudflare.`,
    )
  }
  retentionDays(process.env.ONDECK_HISTORY_RETENTION_DAYS)

  const { home, kv = fileKv(home) } = options
  const { engines, close } = openEngines({ home, serving: true, kv })
  const call = connect(engines, OWNER)
  try {
    // The first call opens the store.
    await call(listProjects, {})
  } catch (error) {
    await close()
    throw error
  }
  const app = createApp({
    ...options,
    engines,
    kv,
    now: Date.now,
    asset: siteAsset,
    webhookSecret: process.env.ONDECK_WEBHOOK_SECRET,
  })
  let last = Promise.resolve()
  function cron(): Promise<void> {
    last = last.then(() => runCron(call)).catch((error) => complain(`The cron failed: ${messageOf(error)}`))
    return last
  }
  return { app, call, cron }
}

export function refuseToStart(error: unknown): never {
  complain(messageOf(error))
  process.exit(1)
}
