import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { createStorage, type Storage } from 'unstorage'
import { writeWhole } from '../system/files.ts'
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
      removeItem: (key) => rmSync(kvFile(home, key), { force: true }),
      getKeys: () => readdirSync(dirname(kvFile(home, ''))).map((file) => basename(file, '.json')),
    },
  })
}
