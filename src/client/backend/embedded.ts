import { OWNER } from '../../access/scopes.ts'
import type { Call } from '../../api/operation.ts'
import type { OpenEngines } from '../../host/engines.ts'
import { kvFile } from '../../host/kv-file.ts'
import { briefIn, goodBriefIn } from '../../lists/snapshot.ts'
import { snapshotKey } from '../../storage/keys.ts'
import { readCache } from '../../system/files.ts'
import type { Backend } from './backend.ts'

/** The store in the files under `home`. `served` reaches it through a server that runs in this process. */
export function embeddedBackend(home: string, served?: Call): Backend {
  let opening: Promise<OpenEngines> | undefined
  function opened(): Promise<OpenEngines> {
    opening ??= import('../../host/engines.ts').then(({ openEngines }) => openEngines({ home, serving: false }))
    return opening
  }

  const inProcess: Call = async (operation, input) => {
    const { connect } = await import('../../api/engine.ts')
    return connect((await opened()).engines, OWNER)(operation, input)
  }
  const call = served ?? inProcess
  const snapshotOf = (project: string): unknown => readCache(kvFile(home, snapshotKey(project)))

  return {
    hasCron: served !== undefined,
    call,
    // The snapshot's file is written with every change, so it is always the latest.
    async brief({ latest: _latest, branch, checkout, ...rest }) {
      const query = { ...rest, branch: branch ?? undefined, checkout: checkout ?? undefined }
      const brief = goodBriefIn(snapshotOf(query.project), query, Date.now())
      return brief ?? call((await import('../../api/operations/list.ts')).readBrief, query)
    },
    lastBrief: (query) => briefIn(snapshotOf(query.project), query, Date.now()),
    keepBrief: () => {},
    prepare: async (engine, apart) => (served ? undefined : (await opened()).prepare(engine, apart)),
    now: () => Date.now(),
    close: async () => (await opening)?.close(),
  }
}
