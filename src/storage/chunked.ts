import type { Driver } from 'unstorage'

/** Deno KV takes 64 KiB a value, and stores up to two bytes a UTF-16 unit. */
const UNITS = 30_000

/**
 * Lets a driver with small values hold large ones. Every part carries the stamp of its write,
 * so that a reader who meets parts of two writes sees a missing value and not a wrong one.
 */
export function chunked(driver: Driver): Driver {
  type Part = { stamp: string; parts: number; text: string }
  async function partOf(key: string, index: number): Promise<Part | null> {
    return (await driver.getItemRaw?.(`${key}:${index}`, {})) as Part | null
  }

  return {
    ...driver,
    async getItem(key) {
      const first = await partOf(key, 0)
      if (!first) return null
      const rest = await Promise.all(Array.from({ length: first.parts - 1 }, (_, index) => partOf(key, index + 1)))
      const parts = [first, ...rest]
      return parts.every((part) => part?.stamp === first.stamp) ? parts.map((part) => part?.text).join('') : null
    },
    async setItem(key, value) {
      const before = (await partOf(key, 0))?.parts ?? 0
      const stamp = crypto.randomUUID()
      const parts = Math.ceil(value.length / UNITS)
      for (let index = parts - 1; index >= 0; index--) {
        const part: Part = { stamp, parts, text: value.slice(index * UNITS, (index + 1) * UNITS) }
        await driver.setItemRaw?.(`${key}:${index}`, part, {})
      }
      for (let index = parts; index < before; index++) await driver.removeItem?.(`${key}:${index}`, {})
    },
    async removeItem(key) {
      const parts = (await partOf(key, 0))?.parts ?? 0
      for (let index = 0; index < parts; index++) await driver.removeItem?.(`${key}:${index}`, {})
    },
  }
}
