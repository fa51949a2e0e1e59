/** One line of the benchmark's table. */
export interface Row {
  what: string
  measured: string
  baseline?: string
  ratio?: number
  target?: string
  met?: boolean
}
