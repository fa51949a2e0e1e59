const OWNER = /^\w[\w-]*$/
const REPOSITORY = /^\w[\w-]*\/(?!\.\.?$)[\w.-]+$/
/** GraphQL refuses a whole query over one number beyond 32 bits. */
const SUFFIX = /^(#[1-9]\d{0,8}|@.+)$/

/** The `owner/repo` of a reference; a repository or an owner is returned as it is. */
export function repositoryOf(ref: string): string {
  const end = ref.search(/[#@]/)
  return end < 0 ? ref : ref.slice(0, end)
}

/** `#12` or `@tag`; empty for a repository. */
export const suffixOf = (ref: string): string => ref.slice(repositoryOf(ref).length)

export const ownerOf = (ref: string): string => ref.split('/', 1)[0] ?? ''

/** GitHub ignores letter case everywhere but in a tag. */
export const canonicalName = (name: string): string => repositoryOf(name).toLowerCase() + suffixOf(name)

export const isOwner = (name: string): boolean => OWNER.test(name)

export const isRepository = (name: string): boolean => REPOSITORY.test(name)

export const isReference = (ref: string): boolean => isRepository(repositoryOf(ref)) && SUFFIX.test(suffixOf(ref))

/** Whether a reference or repository lies in `scope`, which is a repository or an owner. */
export const isWithin = (name: string, scope: string): boolean =>
  repositoryOf(name) === scope || ownerOf(name) === scope
