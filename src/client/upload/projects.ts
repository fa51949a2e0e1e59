/** Decides which project the session of a log file belongs to. */
import { existsSync } from 'node:fs'
import { findCheckout } from '../checkout.ts'
import type { Client } from '../client.ts'
import { projectOfFolder } from '../trust.ts'
import { workingFolderOf } from './discovery.ts'
import type { LogFile } from './log-file.ts'

export interface Filing {
  project?: string
  /** The checkouts whose `.env` files may hold secrets that the session saw. */
  roots: string[]
}

/**
 * Gives a function that files a log, or gives undefined to pass it over.
 *
 * @param stored All files of the upload, each with the project that its session is stored under, if it is.
 */
export type Filer = (stored: Map<LogFile, string | undefined>) => (file: LogFile) => Promise<Filing | undefined>

/**
 * Which files an upload takes: this project's, or all that it was given. Of files that the user named, those that ran
 * nowhere on this machine join this project, and with `--project` all do.
 */
export type UploadSelection = 'this project' | 'all' | 'named' | 'named, into this project'

/** What the disk says of a folder. It is `gone` also where only a folder outside any checkout is left of it. */
interface FolderProject extends Filing {
  project: string
  gone: boolean
}

async function placeOf(client: Client, folder: string): Promise<FolderProject> {
  const { root, mainRoot, isPlainFolder } = findCheckout(folder)
  const roots = [...new Set([root, mainRoot])]
  return { project: await projectOfFolder(client, folder), roots, gone: isPlainFolder || !existsSync(folder) }
}

/** By folder, the project that the sessions which ran there are stored under. */
function projectsByFolder(stored: Map<LogFile, string | undefined>): Map<string | undefined, string> {
  const projects = new Map<string | undefined, string>()
  for (const [file, project] of stored) {
    try {
      if (project) projects.set(workingFolderOf(file), project)
    } catch {
      // A file that cannot be read is reported when its own turn comes.
    }
  }
  return projects
}

/**
 * A session belongs to the project that it ran in. Once its folder is gone, as a worktree is after its work, it stays
 * where it was stored, and the other sessions of that folder join it.
 *
 * @param isProjectNamed `--project` was given.
 */
export function createFiler(client: Client, selection: UploadSelection, isProjectNamed: boolean): Filer {
  const places = new Map<string, Promise<FolderProject>>()
  function placeAt(folder: string): Promise<FolderProject> {
    const place = places.get(folder) ?? placeOf(client, folder)
    places.set(folder, place)
    return place
  }
  async function here(): Promise<FolderProject> {
    const place = await placeAt(process.cwd())
    return isProjectNamed ? { ...place, project: client.checkout().project } : place
  }

  return (stored) => {
    let byFolder: Map<string | undefined, string> | undefined
    function earlierProjectOf(file: LogFile, folder: string): string | undefined {
      if (stored.get(file)) return stored.get(file)
      byFolder ??= projectsByFolder(stored)
      return byFolder.get(folder)
    }

    return async (file) => {
      const folder = workingFolderOf(file)
      if (!folder) {
        if (selection === 'this project') return undefined
        return selection === 'all' ? { roots: [] } : here()
      }
      const place = await placeAt(folder)
      if (selection === 'named, into this project') {
        const { project, roots } = await here()
        return { project, roots: [...new Set([...place.roots, ...roots])] }
      }
      const earlier = place.gone ? earlierProjectOf(file, folder) : undefined
      const filing = { project: earlier ?? place.project, roots: place.roots }
      if (selection === 'all') return filing
      if (selection === 'named') return earlier || existsSync(folder) ? filing : here()

      // In a folder without a remote, --project names the project that its sessions are of.
      const { project } = await here()
      const isUnnamedHere = !place.project.includes('/') && place.project === (await placeAt(process.cwd())).project
      return filing.project === project || isUnnamedHere ? { ...filing, project } : undefined
    }
  }
}
