import { accessSync, closeSync, constants, existsSync, openSync, statfsSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { pathToFileURL } from 'node:url'
import { diskFault, messageOf, OndeckError } from '../errors.ts'
import { sqliteFault } from '../storage/faults.ts'
import { makePrivateFolder } from '../system/files.ts'
import { pause } from '../system/processes.ts'
import { type Connection, connectSqlite } from './sqlite-drivers.ts'

const BUSY_MS = 30_000
const WAL_ATTEMPTS = 200
const WAL_RETRY_MS = 10
/** With less free than this, an I/O error is taken for a full disk: SQLite's shared memory alone needs 32 kB. */
const NEARLY_FULL_BYTES = 64 * 1024

// secure_delete zeroes freed pages, or what was removed could still be read from the file.
const SETTINGS = `PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA journal_size_limit = ${16 * 2 ** 20}`

export interface OpenFile {
  connection: Connection
  /** Why it could be opened only for reading. */
  readOnly?: OndeckError
  /** A database in memory stands in for the file, which cannot be made, or cannot be brought to today's format. */
  standIn?: boolean
}

function nearestExisting(path: string): string {
  return existsSync(path) || path === dirname(path) ? path : nearestExisting(dirname(path))
}

/** Asks the system why a file cannot be written, since SQLite and `mkdir -p` do not pass that on. */
function whyUnwritable(path: string): OndeckError | undefined {
  try {
    const folder = nearestExisting(dirname(path))
    if (!statSync(folder).isDirectory()) return diskFault('ENOTDIR', path)
    accessSync(folder, constants.W_OK)
    if (existsSync(path)) accessSync(path, constants.W_OK)
    const { bavail, bsize } = statfsSync(folder)
    return bavail * bsize < NEARLY_FULL_BYTES ? diskFault('ENOSPC', path) : undefined
  } catch (error) {
    return diskFault((error as NodeJS.ErrnoException).code, path)
  }
}

export const damaged = (path: string, cause: string): OndeckError =>
  new OndeckError(
    'unavailable',
    `${path} is damaged (${cause}). It was left as it is. Move it aside, and bring a backup back with \`ondeck import\`.`,
    { damaged: true },
  )

/** Gives a fault of the storage its cause and what to do. Any other error is returned as it is. */
export function explained(error: unknown, path: string): unknown {
  if (error instanceof OndeckError) return error
  const fault = sqliteFault(error)
  const cause = messageOf(error)
  if (fault === 'damaged') return damaged(path, cause)
  if (fault === 'full') return diskFault('ENOSPC', path)
  if (fault === 'busy') return new OndeckError('unavailable', `Another process keeps ${path} locked. Try again.`)
  const { syscall, code } = error as NodeJS.ErrnoException
  if (!fault && !syscall) return error
  return (
    whyUnwritable(path) ??
    diskFault(code, path) ??
    new OndeckError('unavailable', `${path} cannot be written (${cause}). Check its disk and permissions.`)
  )
}

/** SQLite does not wait for the lock that a change of journal mode needs, so processes that start together retry. */
function enterWal(connection: Connection, layout: string): void {
  for (let attempt = 1; ; attempt++) {
    try {
      connection.exec(`${layout}; PRAGMA journal_mode = WAL`)
      return
    } catch (error) {
      if (attempt === WAL_ATTEMPTS || sqliteFault(error) !== 'busy') throw error
      pause(WAL_RETRY_MS)
    }
  }
}

/** Connects, and reads once, since SQLite opens its other files only then. */
function connectWith(location: string, setUp: (connection: Connection) => void): Connection {
  const connection = connectSqlite(location)
  try {
    connection.exec(`PRAGMA busy_timeout = ${BUSY_MS}`)
    setUp(connection)
    connection.exec('SELECT 1 FROM sqlite_master LIMIT 1')
    return connection
  } catch (error) {
    connection.close()
    throw error
  }
}

function openToWrite(path: string, layout: string): Connection {
  // Made here, because SQLite gives its other files the mode of this one.
  if (existsSync(path)) accessSync(path, constants.W_OK)
  else {
    makePrivateFolder(dirname(path))
    closeSync(openSync(path, 'a', 0o600))
  }
  return connectWith(path, (connection) => {
    enterWal(connection, isAbsent(path) ? layout : '')
    connection.exec(SETTINGS)
  })
}

/** Writes nothing at all. */
function openToRead(path: string): Connection {
  // A write-ahead log may hold committed rows. Without one, SQLite would make it, unless told that nothing changes.
  const mode = existsSync(`${path}-wal`) ? 'mode=ro&readonly_shm=1' : 'immutable=1'
  return connectWith(`${pathToFileURL(path)}?${mode}`, (connection) => connection.exec('PRAGMA temp_store = MEMORY'))
}

/** Copies a database into memory, where its format can be changed. The file stays as it is. */
export function copyInMemory({ connection }: OpenFile, readOnly: OndeckError): OpenFile {
  const location = `file:/${crypto.randomUUID()}?vfs=memdb`
  const copy = connectSqlite(location)
  try {
    connection.prepare('VACUUM INTO ?')([location])
    copy.exec('PRAGMA temp_store = MEMORY')
  } catch {
    // SQLite keeps at most 1 GiB in memory.
    copy.close()
    throw readOnly
  }
  connection.close()
  return { connection: copy, readOnly, standIn: true }
}

/** False also where that cannot be told, as in a folder that may not be entered: its data must not seem empty. */
function isAbsent(path: string): boolean {
  try {
    return statSync(path).size === 0
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT'
  }
}

/** Opens a database that many processes can share. On a full or read-only disk it is opened for reading. */
export function openFile(path: string, layout: string): OpenFile {
  try {
    return { connection: openToWrite(path, layout) }
  } catch (error) {
    const cause = explained(error, path)
    if (!(cause instanceof OndeckError) || cause.details.damaged) throw cause
    if (isAbsent(path)) {
      const connection = connectWith(':memory:', (empty) => empty.exec('PRAGMA query_only = ON'))
      return { connection, readOnly: cause, standIn: true }
    }
    try {
      return { connection: openToRead(path), readOnly: cause }
    } catch (second) {
      throw sqliteFault(second) === 'damaged' ? explained(second, path) : cause
    }
  }
}
