import type { EditOp } from '../lists/revising/edits.ts'
import type { Command } from './command.ts'
import { command as paint } from './commands/paint.ts'

type Loader = () => Promise<{ command: Command }>

const edit =
  (op: EditOp): Loader =>
  async () => ({ command: (await import('./commands/edits.ts')).editCommands[op] })

/** The commands that do more than call one operation; the others come from the registry. `''` is the first paint. */
export const COMMANDS: Record<string, Loader> = {
  '': async () => ({ command: paint }),
  wrapup: () => import('./commands/wrapup.ts'),
  done: edit('done'),
  undo: edit('undo'),
  add: edit('add'),
  note: edit('note'),
  snooze: edit('snooze'),
  top: edit('top'),
  keep: edit('keep'),
  'section take': async () => ({ command: (await import('./commands/section.ts')).take }),
  'section drop': async () => ({ command: (await import('./commands/section.ts')).drop }),
  forget: () => import('./commands/forget.ts'),
  trust: () => import('./commands/trust.ts'),
  refresh: () => import('./commands/refresh.ts'),
  judge: () => import('./commands/judge.ts'),
  revise: () => import('./commands/revise.ts'),
  timings: () => import('./commands/timings.ts'),
  'session upload': () => import('./commands/session-upload.ts'),
  'session resume': () => import('./commands/session-resume.ts'),
  'session record': () => import('./commands/session-record.ts'),
  serve: () => import('./commands/serve.ts'),
  login: () => import('./commands/login.ts'),
  logout: () => import('./commands/logout.ts'),
  pair: () => import('./commands/pair.ts'),
  init: () => import('./commands/init.ts'),
  hook: () => import('./commands/hook.ts'),
  mcp: () => import('./commands/mcp.ts'),
  doctor: () => import('./commands/doctor.ts'),
  export: () => import('./commands/export.ts'),
  import: () => import('./commands/import.ts'),
  background: () => import('./commands/background.ts'),
}
