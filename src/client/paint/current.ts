import { BRIEF_ROUTE } from '../../api/route.ts'
import { asOf } from '../../brief/freshness.ts'
import type { Brief } from '../../brief/types.ts'
import type { Invocation } from '../../cli/command.ts'
import { OndeckError } from '../../errors.ts'
import { kvFile } from '../../host/kv-file.ts'
import { snapshotKey } from '../../storage/keys.ts'
import { readCache } from '../../system/files.ts'
import { recall, sawBrief } from './memory.ts'

export function embeddedSnapshot({ home, project }: Invocation): Brief | undefined {
  const snapshot = readCache<Brief>(kvFile(home, snapshotKey(project())))
  return snapshot?.freshness && snapshot.items && asOf(snapshot, Date.now())
}

/** The project's brief as it stands, by the shortest way: the snapshot, unless `fresh` or a newer one was seen. */
export async function currentBrief(
  invocation: Invocation,
  query: { fresh?: boolean; handoff?: string } = {},
): Promise<Brief> {
  const { client } = invocation
  const { version = 0 } = recall(invocation)
  const input = { project: invocation.project(), min_version: version, ...query }
  const snapshot = !client.send && !query.fresh && !query.handoff && embeddedSnapshot(invocation)
  if (snapshot && snapshot.version >= version) return snapshot

  const brief = client.send
    ? ((await client.send(BRIEF_ROUTE, input)) as Brief)
    : await client.call((await import('../../api/operations/list.ts')).readBrief, input)
  if (!brief.freshness)
    throw new OndeckError('unavailable', `The server at ${client.target} answered, but not as ondeck does.`)
  return query.handoff ? brief : sawBrief(invocation, brief, {}, version)
}
