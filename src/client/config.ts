import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { OndeckError } from '../errors.ts'
import { readJsonFile, writeWhole } from '../system/files.ts'

/** The user's own `config.json`. Nothing in a repository can set any of this. */
export interface Config {
  url?: string
  token?: string
  /** Who judges the list: an agent's name, a command's words, or one line for the shell. */
  judge?: string[] | string
}

export interface Server {
  url: string
  token?: string
}

export const homeFolder = (): string => resolve(process.env.ONDECK_HOME || join(homedir(), '.ondeck'))

export function readConfig(home: string): Config {
  const path = join(home, 'config.json')
  const config = readJsonFile(path)
  const { url = '', token = '', judge = '' } = config
  if (![url, token, judge].flat().every((value) => typeof value === 'string') || Array.isArray(url)) {
    throw new OndeckError(
      'invalid',
      `In ${path}, "url" and "token" must be strings, and "judge" a string or a list of strings.`,
    )
  }
  return config
}

export function updateConfig(home: string, changes: Config): void {
  writeWhole(join(home, 'config.json'), `${JSON.stringify({ ...readConfig(home), ...changes }, null, 2)}\n`)
}

/** A server's address, once it is known that a secret may be sent there. */
export function safeAddress(address: string): string {
  const url = /^https?:\/\//i.test(address) && URL.canParse(address) && new URL(address)
  if (!url) {
    throw new OndeckError(
      'invalid',
      `"${address}" is not a server's address. It looks like https://ondeck.example.com.`,
    )
  }
  if (url.protocol === 'http:' && !/^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname)) {
    throw new OndeckError(
      'invalid',
      `ondeck sends no token over plain HTTP, except to loopback. Use https://${url.host}.`,
    )
  }
  return url.origin + url.pathname.replace(/\/$/, '')
}

/** The configured server, if any. A stored token goes only to the server that it was stored for. */
export function serverOf(home: string): Server | undefined {
  const config = readConfig(home)
  const address = process.env.ONDECK_URL || config.url
  if (!address) return undefined
  const url = safeAddress(address)
  const stored = config.url && safeAddress(config.url) === url ? config.token : undefined
  return { url, token: process.env.ONDECK_TOKEN?.trim() || stored }
}
