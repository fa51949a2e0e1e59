import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { createStorage, type Storage } from 'unstorage'
import { removeFile, writeWhole } from '../system/files.ts'
import { kvFile } from './kv-file.ts'

/** KV in files. unstorage's own `fs` driver lets a reader see half a write, and makes files that anyone can read. */
export function fileKv(home: string): Storage {
  const hasItem = (key: string): boolean => existsSync(kvFile(home, key))
  return createStorage({
    driver: {
      name: 'whole-files',
      hasItem,
      getItem: (key) => (hasItem(key) ? readFileSync(kvFile(home, key), 'utf8') : null),
      setItem: (key, value) => writeWhole(kvFile(home, key), value),
      removeItem: (key) => removeFile(kvFile(home, key)),
      getKeys: () => readdirSync(dirname(kvFile(home, ''))).map((file) => basename(file, '.json')),
    },
  })
}
