import { spawn } from 'node:child_process'
import { size } from '../../text/phrases.ts'
import { JUDGE_NAMES, prepareJudge } from './agents.ts'

const ANSWER_BYTES = 4 * 1024 * 1024
/** How much of the end of a judge's standard error is kept. */
const COMPLAINT_CHARACTERS = 4000
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const
const POSIX = process.platform !== 'win32'

/** An agent's name, a command's words, or one line for the shell. */
export type Judge = string[] | string

interface Launch {
  command: Judge
  cwd?: string
  env?: Record<string, string>
}

/** Runs a judge with the prompt on its standard input, and gives what it printed. */
export async function ask(judge: Judge, prompt: string, timeoutMs: number): Promise<string> {
  const isAgent = typeof judge === 'string' && JUDGE_NAMES.includes(judge)
  if (!isAgent) return launch({ command: judge }, prompt, timeoutMs)
  const prepared = prepareJudge(judge)
  return launch(prepared, prompt, timeoutMs).finally(prepared.cleanUp)
}

function launch({ command, cwd, env }: Launch, prompt: string, timeoutMs: number): Promise<string> {
  const [program = '', ...args] = [command].flat()
  // In a process group of its own, so that what it starts can be stopped with it.
  // ONDECK_JUDGING keeps the hooks of a judging agent from starting another judge.
  const child = spawn(program, args, {
    shell: typeof command === 'string',
    detached: POSIX,
    windowsHide: true,
    cwd,
    env: { ...process.env, ...env, ONDECK_JUDGING: '1' },
  })

  return new Promise((resolve, reject) => {
    const output: Buffer[] = []
    let length = 0
    let complaints = ''

    function finish(failure?: string): void {
      clearTimeout(timer)
      for (const signal of SIGNALS) process.off(signal, interrupted)
      if (!failure) {
        resolve(Buffer.concat(output).toString())
        return
      }
      try {
        if (child.pid) process.kill(POSIX ? -child.pid : child.pid, 'SIGKILL')
      } catch {
        // It has ended already.
      }
      child.stdout.destroy()
      child.stderr.destroy()
      reject(new Error(failure))
    }
    const interrupted = (): void => finish('interrupted')
    const timer = setTimeout(() => finish(`timed out after ${Math.round(timeoutMs / 1000)} s`), timeoutMs)
    for (const signal of SIGNALS) process.on(signal, interrupted)

    child.stdout.on('data', (chunk: Buffer) => {
      output.push(chunk)
      length += chunk.length
      if (length > ANSWER_BYTES) finish(`the answer is over the limit of ${size(ANSWER_BYTES)}`)
    })
    child.stderr.on('data', (chunk: Buffer) => {
      complaints = (complaints + chunk).slice(-COMPLAINT_CHARACTERS)
    })
    child.on('error', (error) => finish(`the command could not be started (${error.message})`))
    child.on('close', (code, signal) => {
      if (code === 0) return finish()
      const ending = signal ? `was stopped by ${signal}` : `exited with ${code}`
      const said = complaints.trim() || Buffer.concat(output).toString().trim()
      const lastLine = said.split('\n').at(-1)
      finish(lastLine ? `the command ${ending}: ${lastLine}` : `the command ${ending}`)
    })
    // A judge need not read its prompt.
    child.stdin.on('error', () => {}).end(prompt)
  })
}
