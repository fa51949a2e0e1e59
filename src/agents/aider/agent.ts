import { digest } from '../../text/digest.ts'
import type { Agent, FoundSession, Machine } from '../agent.ts'
import { jsonLines } from '../format.ts'
import { AIDER_HEADER, aiderFormat } from './transcript.ts'

const FILE_NAME = '.aider.chat.history.md'
const HEADING = /^# aider chat started at (\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d)/gm

/** Aider adds every session to one Markdown file in the checkout, under a heading with the local time. */
function sessions(path: string, machine: Machine): FoundSession[] {
  const history = machine.read(path) ?? ''
  const cwd = path.slice(0, -FILE_NAME.length - 1)
  const starts = Array.from(history.matchAll(HEADING), ({ 0: heading, 1: day, 2: clock, index }) => ({
    from: index,
    bodyFrom: index + heading.length,
    time: Date.parse(`${day}T${clock}`),
  }))
  return starts.map(({ from, bodyFrom, time }, index) => {
    const next = starts[index + 1]
    const markdown = history.slice(bodyFrom, next?.from).trim()
    return {
      // Two sessions can start in one second, and then only their places in the file differ.
      id: `aider-${digest(`${path} ${time} ${starts[index - 1]?.time === time ? from : ''}`, 16)}`,
      folder: () => cwd,
      content: () => jsonLines([{ type: AIDER_HEADER, cwd, time, markdown }]),
      modifiedAt: next?.time,
    }
  })
}

export const aider: Agent = {
  title: 'Aider',
  format: aiderFormat,
  logs: {
    places: ({ checkouts }) => checkouts.map((folder) => `${folder}/${FILE_NAME}`),
    pattern: /[\\/]\.aider\.chat\.history\.md$/,
    sessions,
  },
}
