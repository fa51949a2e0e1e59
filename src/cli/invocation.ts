import type { Backend } from '../client/backend/backend.ts'
import { embeddedBackend } from '../client/backend/embedded.ts'
import { remoteBackend } from '../client/backend/remote.ts'
import { type Checkout, findCheckout } from '../client/checkout.ts'
import { homeFolder, serverOf } from '../client/config.ts'
import { outputStyle, say } from '../system/streams.ts'
import { inertJson } from '../text/terminal.ts'
import type { Invocation } from './command.ts'

/** The checkout and the backend are found when first asked for, so that a fault in one stops only what needs it. */
export function createInvocation(parsed: Pick<Invocation, 'args' | 'rest' | 'flags'>): Invocation {
  const home = homeFolder()
  let opened: Backend | undefined
  let found: { folder: string; checkout: Checkout } | undefined

  function backend(): Backend {
    if (opened) return opened
    const server = serverOf(home)
    opened = server ? remoteBackend(home, server) : embeddedBackend(home)
    return opened
  }

  function checkout(): Checkout {
    const folder = process.cwd()
    if (found?.folder !== folder) {
      found = { folder, checkout: findCheckout(folder, parsed.flags.project as string | undefined) }
    }
    return found.checkout
  }

  return {
    ...parsed,
    home,
    get backend() {
      return backend()
    },
    style: outputStyle(),
    checkout,
    project: () => checkout().project,
    now: () => backend().now(),
    print: (data, text) => say(parsed.flags.json ? inertJson(data) : text),
    close: async () => opened?.close(),
  }
}
