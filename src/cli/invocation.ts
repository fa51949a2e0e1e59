import { createClient } from '../client/backend/client.ts'
import { type Checkout, findCheckout } from '../client/checkout.ts'
import { homeFolder, serverOf } from '../client/config.ts'
import { outputStyle, say } from '../system/streams.ts'
import { inertJson } from '../text/terminal.ts'
import type { Client, Invocation } from './command.ts'

/** The checkout and the client are found when first asked for, so that a fault in one stops only who needs it. */
export function createInvocation(parsed: Pick<Invocation, 'args' | 'rest' | 'flags'>): Invocation {
  const home = homeFolder()
  let client: Client | undefined
  let found: Checkout | undefined
  function checkout(): Checkout {
    found ??= findCheckout(process.cwd(), parsed.flags.project as string | undefined)
    return found
  }
  return {
    ...parsed,
    home,
    get client() {
      client ??= createClient(home, serverOf(home))
      return client
    },
    style: outputStyle(),
    checkout,
    project: () => checkout().project,
    now: () => Date.now() + (client?.skew ?? 0),
    print: (data, text) => say(parsed.flags.json ? inertJson(data) : text),
    close: async () => client?.close?.(),
  }
}
