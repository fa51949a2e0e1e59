import type { Storage } from 'unstorage'
import type { Engines } from '../engine.ts'

/** All that a runtime gives the function. */
export interface Host {
  engines: Engines
  kv: Storage
  now(): number
  /** A file of the built site by its path (`/shell.html`), or undefined where there is none. */
  asset(path: string): Promise<Uint8Array<ArrayBuffer> | undefined>
  adminToken?: string
  webhookSecret?: string
  /** Compress pages here, where the runtime does not. */
  compress?: boolean
  /** Turns JSON that will be sent many times into the body that the runtime sends fastest. By default, UTF-8 bytes. */
  jsonBody?(json: string): string | Uint8Array
}
