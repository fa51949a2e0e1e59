import { join } from 'node:path'
import { BRIEF_ROUTE, type Route } from '../../api/route.ts'
import { asOf } from '../../brief/freshness.ts'
import type { Brief } from '../../brief/types.ts'
import { OndeckError } from '../../errors.ts'
import { readCache } from '../../system/files.ts'
import type { Server } from '../config.ts'
import { projectFolder, writeCache } from '../memory.ts'
import type { Backend, Deadline } from './backend.ts'
import { send } from './http.ts'

/** A server's last answer to a checkout, and how far its clock was ahead of this one. */
interface Copy {
  brief: Brief
  skew: number
}

/** The store on a server. */
export function remoteBackend(home: string, server: Server): Backend {
  let skew: number | undefined
  const now = (): number => Date.now() + (skew ?? 0)
  const copyFile = (project: string, checkout?: string | null): string =>
    join(projectFolder(home, server.url, project), 'copies', `${checkout?.replace(/[^\w.-]/g, '+') ?? 'any'}.json`)

  async function request(route: Route, input: Record<string, unknown>, deadline?: Deadline): Promise<unknown> {
    const answer = await send(server, route, input, deadline)
    skew = answer.skew
    return answer.output
  }

  return {
    url: server.url,
    hasCron: true,
    async call(operation, input, deadline) {
      try {
        if (!operation.route) throw new Error(`A server runs "${operation.name}" by itself.`)
        return (await request(operation.route, input, deadline)) as never
      } catch (error) {
        return (await import('../../api/engine.ts')).orUnreachable(operation, error)
      }
    },
    async brief({ latest, ...query }, deadline) {
      const brief = (await request(BRIEF_ROUTE, { ...query, fresh: query.fresh || latest }, deadline)) as Partial<Brief>
      if (brief.freshness && brief.others) return brief as Brief
      const fault = brief.freshness ? 'runs an older ondeck. Upgrade it' : 'answered, but not as ondeck does'
      throw new OndeckError('unavailable', `The server at ${server.url} ${fault}.`)
    },
    lastBrief({ project, checkout }) {
      const copy = readCache<Copy>(copyFile(project, checkout))
      skew ??= copy?.skew
      return copy && asOf(copy.brief, now())
    },
    keepBrief: (brief, checkout) => writeCache(copyFile(brief.project, checkout), { brief, skew }),
    prepare: async () => {},
    now,
    close: async () => {},
  }
}
