/**
 * Node 20 begins to optimise code in other threads after a few calls, and a process cannot end until that is done.
 * A short command then waits for code that it will never run: a quarter of a search's time. These hold V8 back.
 * Each puts its flag back, because a cache of compiled code is valid only under the flags that it was made with.
 */

const IS_NODE_20 = process.versions.node.startsWith('20.')

/** About how many bytes of its code a WebAssembly function runs before it is optimised. A search stays below the late one. */
const USUAL_BUDGET = 1_800_000
const LATE_BUDGET = 1_000_000_000

function setFlag(flag: string): void {
  if (IS_NODE_20) process.getBuiltinModule('node:v8').setFlagsFromString(flag)
}

/** The WebAssembly that `compile` loads is optimised only once it has run for long. */
export async function optimisingLate(compile: () => Promise<void>): Promise<void> {
  setFlag(`--wasm-tiering-budget=${LATE_BUDGET}`)
  await compile().finally(() => setFlag(`--wasm-tiering-budget=${USUAL_BUDGET}`))
}

/** The same function, but no code is optimised during its first call, which in a command is the only one. */
export function unoptimisedAtFirst<Input, Output>(run: (input: Input) => Output): (input: Input) => Output {
  let hasRun = false
  return (input) => {
    if (hasRun) return run(input)
    hasRun = true
    setFlag('--no-opt')
    try {
      return run(input)
    } finally {
      setFlag('--opt')
    }
  }
}
