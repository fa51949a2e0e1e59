/** Which checkout an agent's session works for. */
import { dirname, sep } from 'node:path'
import type { HookEvent } from '../../agents/hook.ts'
import { currentBrief } from '../calls.ts'
import { type Checkout, findCheckout, isInside } from '../checkout.ts'
import { type Client, within } from '../client.ts'
import { findLocal } from '../paint/local.ts'

const DEADLINE_MS = 500

/** An agent's folder follows its `cd`, also into a submodule or another clone. Its session stays with its project. */
export function folderOfSession({ folder, startFolder }: HookEvent): string | undefined {
  if (!folder || !startFolder || folder === startFolder) return folder ?? startFolder
  const start = findCheckout(startFolder)
  const hasStrayed = isInside(start.root, folder) && findCheckout(folder).project !== start.project
  return hasStrayed && !start.isPlainFolder ? startFolder : folder
}

const isSubmodule = ({ root, git }: Checkout): boolean =>
  git !== undefined && !isInside(root, git.own) && git.own === git.common && git.own.includes(`${sep}modules${sep}`)

async function hasList({ home, backend }: Client, checkout: Checkout): Promise<boolean> {
  const client = within({ home, backend, checkout: () => checkout }, DEADLINE_MS)
  return Boolean(findLocal(client).fingerprint || (await currentBrief(client)).freshness.handoff)
}

/**
 * A session in a submodule that has no list of its own works for the repository around it, if that has one.
 * This then makes that repository the working folder.
 */
export async function leaveSubmodule(client: Client): Promise<void> {
  let checkout = client.checkout()
  if (!isSubmodule(checkout)) return
  // Where that cannot be told, the submodule's own paint says why.
  while (!(await hasList(client, checkout).catch(() => true))) {
    if (!isSubmodule(checkout)) return
    checkout = findCheckout(dirname(checkout.root))
  }
  process.chdir(checkout.root)
}
