import { join } from 'node:path'

/** Where a KV value is kept. The first paint reads it from there, with no library between. */
export const kvFile = (home: string, key: string): string => join(home, 'kv', `${key}.json`)
