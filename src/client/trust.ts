/**
 * `.ondeck.json` arrives with any clone, and can name any project. A stranger's repository must not get the list of
 * one of the user's that way, or replace it.
 */
import { join } from 'node:path'
import { OndeckError, toOndeckError } from '../errors.ts'
import { readCache, writeWhole } from '../system/files.ts'
import { findCheckout, isOfRepository } from './checkout.ts'
import type { Client } from './client.ts'
import { recall, recallCheckout, rememberCheckout } from './memory.ts'

/** By repository, the project names that the user has allowed it. */
type Trusted = Record<string, string[] | undefined>

const trustFile = (home: string): string => join(home, 'trusted.json')

const readTrusted = (home: string): Trusted => readCache(trustFile(home)) ?? {}

export function trustName({ home, checkout }: Client): void {
  const { repository, project } = checkout()
  const trusted = readTrusted(home)
  const names = [...new Set([...(trusted[repository] ?? []), project])]
  writeWhole(trustFile(home), `${JSON.stringify({ ...trusted, [repository]: names }, null, 2)}\n`)
}

/** Whether this checkout has had the project's list before. It decides where the store cannot. */
export function hasUsedName(client: Client): boolean {
  const { borrowsName, root } = client.checkout()
  return !borrowsName || Boolean(recallCheckout(client)?.nameChecked ?? recall(client).published?.[root])
}

async function isFreeToUse(client: Client): Promise<boolean> {
  const { project, repository } = client.checkout()
  if (readTrusted(client.home)[repository]?.includes(project)) return true

  const usedBefore = hasUsedName(client)
  try {
    const { freshness, others } = await client.backend.brief({ project, latest: true }, client.deadline)
    const lists = [...others, ...(freshness.handoff ? [freshness.handoff] : [])]
    // A list that was sent with no checkout could be anyone's.
    return lists.every(({ checkout }) => (checkout ? isOfRepository(checkout, repository) : usedBefore))
  } catch (error) {
    if (usedBefore && toOndeckError(error).status >= 500) return true
    throw error
  }
}

const checked = new WeakSet<object>()

/** @throws {OndeckError} `invalid` where another repository uses the name, and the user has not allowed that. */
export async function checkBorrowedName(client: Client): Promise<void> {
  const checkout = client.checkout()
  if (checked.has(checkout)) return
  if (!(await isFreeToUse(client))) {
    const cause = `.ondeck.json here names the project ${checkout.project}, which another repository uses.`
    const fix = 'If this checkout may read and replace that list, run `ondeck trust`.'
    throw new OndeckError('invalid', `${cause} ${fix}`, { untrusted: true })
  }
  checked.add(checkout)
  rememberCheckout(client, { nameChecked: true })
}

export const isUntrusted = (error: unknown): boolean => toOndeckError(error).details.untrusted === true

/** The project that sessions in a folder belong to: its repository's own, where it may not use the name that it gives. */
export async function projectOfFolder({ home, backend }: Client, folder: string): Promise<string> {
  const checkout = findCheckout(folder)
  const mayUse = !checkout.borrowsName || (await isFreeToUse({ home, backend, checkout: () => checkout }))
  return mayUse ? checkout.project : checkout.repository
}
