/** Makes a link to one of the repository's files, such as `[plan](docs/plan.md)`, one that a browser can follow. */
import { compact, type Run } from './markdown/spans.ts'
import type { Line, ReadOptions, Span } from './types.ts'

/** Undefined for a target above the repository's root, and for a project that is not on GitHub. */
function addressOf(target: string, source: string, options: ReadOptions): string | undefined {
  const { repository, onOtherHost, webUrl = 'https://github.com' } = options
  if (!repository || onOtherHost) return undefined
  const root = `${webUrl}/${repository}/blob/HEAD/`
  const path = source.split('/').map(encodeURIComponent).join('/')
  const [written, base] = target.startsWith('/') ? [target.slice(1), root] : [target, root + path]
  const address = URL.canParse(written, base) ? new URL(written, base).href : ''
  return address.startsWith(root) ? address : undefined
}

const linksToFile = (span: string | Run): span is Run & { file: string } =>
  typeof span !== 'string' && span.file !== undefined

/** @param source The hand-off's path, from whose folder its links start. */
export function withFileLinks(lines: Line[], source: string, options: ReadOptions): Line[] {
  const linked = (span: string | Run): Span => {
    if (!linksToFile(span)) return span
    const { file, ...run } = span
    const href = run.href ?? addressOf(file, source, options)
    return compact(href ? { ...run, href } : run)
  }
  return lines.map((line) => (line.spans.some(linksToFile) ? { ...line, spans: line.spans.map(linked) } : line))
}
