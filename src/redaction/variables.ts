import { isSecretField } from './rules.ts'

export type Variable = [name: string, value: string | undefined]

/** The values that are to be redacted wherever they appear. */
export const secretsAmong = (variables: Variable[], publicWords: string[]): string[] =>
  variables.flatMap(([name, value = '']) =>
    value.length >= 12 && isSecretField(name) && !publicWords.includes(value) ? value : [],
  )
