import { updateConfig } from '../../client/config.ts'
import type { Command } from '../command.ts'

export const command: Command = {
  description: 'Forget the server and its token, and use the embedded store again.',
  async run({ home, print }) {
    updateConfig(home, { url: undefined, token: undefined })
    return void print(
      { url: null },
      'Logged out. ondeck now uses the embedded store. Any hand-off still pending for the server waits for your next login.',
    )
  },
}
