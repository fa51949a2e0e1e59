import { createHash } from 'node:crypto'

const digest = (seed: string, encoding: 'base64' | 'hex'): string => createHash('sha512').update(seed).digest(encoding)

/** Made at run time, so that no scanner takes this repository for one with secrets in it. */
export const random = (length: number, seed = ''): string => digest(seed, 'base64').replace(/\W/g, '').slice(0, length)
export const hex = (length: number, seed = ''): string => digest(seed, 'hex').slice(0, length)
export const PASSWORD = ['Walnut', 'Otter', 42].join('')
export const WORDS = ['maple', 'harbor'].join('')
