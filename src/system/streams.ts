import { closeSync, fstatSync, openSync, readSync, statSync, writeSync } from 'node:fs'
import { messageOf, OndeckError } from '../errors.ts'
import { size } from '../text/phrases.ts'
import { inert, PLAIN, richStyle, type Style } from '../text/terminal.ts'
import { pause } from './processes.ts'

// Descriptors are used directly where they can be: setting up `process.stdout` or `process.stdin`
// for a pipe takes a quarter of the time that a first paint has.

/** Text is wrapped at this column even in a wider terminal. */
const WIDEST = 110

export function atTerminal(): boolean {
  const output = fstatSync(1)
  if (!output.isCharacterDevice()) return false
  const isDiscarded = process.platform !== 'win32' && output.rdev === statSync('/dev/null').rdev
  return !isDiscarded && process.stdout.isTTY
}

export function outputStyle(): Style {
  if (!atTerminal() || process.env.NO_COLOR || process.env.TERM === 'dumb') return PLAIN
  return richStyle(Math.min(process.stdout.columns || WIDEST, WIDEST))
}

/** Reads or writes a descriptor that may not be ready, and gives the number of bytes. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer()
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error
      pause(2)
    }
  }
}

/** Prints a line on standard output. */
export function say(text: string): void {
  if (atTerminal()) {
    process.stdout.write(`${text}\n`)
    return
  }
  const bytes = Buffer.from(`${text}\n`)
  try {
    for (let done = 0; done < bytes.length; ) done += whenReady(() => writeSync(1, bytes, done))
  } catch (error) {
    // The reader, `head` for one, has all that it wants.
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error
  }
}

/** Prints a line on standard error. */
export function complain(message: string): void {
  process.stderr.write(`ondeck: ${inert(message)}\n`)
}

/** Reads a file, or standard input for `-`, as UTF-8. It stops as soon as the limit is passed. */
export function readInput(file: string, limit: number): string {
  const name = file === '-' ? 'Standard input' : file
  const buffer = Buffer.allocUnsafe(limit + 1)
  let length = 0
  try {
    const descriptor = file === '-' ? 0 : openSync(file, 'r')
    for (let read = 1; read > 0 && length <= limit; length += read) {
      read = whenReady(() => readSync(descriptor, buffer, length, buffer.length - length, null))
    }
    if (descriptor) closeSync(descriptor)
    if (length <= limit) return new TextDecoder('utf-8', { fatal: true }).decode(buffer.subarray(0, length))
  } catch (error) {
    throw new OndeckError('invalid', `${name} cannot be read: ${messageOf(error)}.`)
  }
  throw new OndeckError('too_large', `${name} is over the limit of ${size(limit)}.`)
}
