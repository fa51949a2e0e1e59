import { OWNER } from '../../access/scopes.ts'
import { connect } from '../../api/engine.ts'
import type { Call } from '../../api/operation.ts'
import { openEngines } from '../host/engines.ts'

/** The same operations as a server's, on the files under `home`. */
export function openEmbedded(home: string): { call: Call; close(): Promise<void> } {
  const { engines, close } = openEngines({ home, serving: false })
  return { call: connect(engines, OWNER), close }
}
