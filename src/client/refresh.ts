import { refresh } from '../api/operations/list.ts'
import type { Brief } from '../brief/types.ts'
import { callStore } from './calls.ts'
import { type Client, placeOf } from './client.ts'

/** Sweeps GitHub for the project, and waits. */
export function refreshed(client: Client): Promise<Brief> {
  const { settings, foreign } = client.checkout()
  return callStore(client, refresh, { ...placeOf(client), settings: foreign ? undefined : settings })
}
