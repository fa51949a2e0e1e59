import { updateConfig } from '../../client/config.ts'
import type { Command } from '../command.ts'

export const command: Command = {
  description: "Forget the server and its token, and use this machine's own lists again.",
  async run({ home, print }) {
    updateConfig(home, { url: undefined, token: undefined })
    const text = "Logged out. ondeck now uses this machine's own lists. Changes not yet sent wait for your next login."
    print({ url: null }, text)
    return 0
  },
}
