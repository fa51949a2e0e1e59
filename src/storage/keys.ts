export const MANIFEST_KEY = 'manifest'

/** Safe as a KV key and as a file name: `+` is in no project's name. */
export const snapshotKey = (project: string): string => `snapshot+${project.replaceAll('/', '+')}`
