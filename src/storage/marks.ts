export { readState as readMark, writeState as writeMark } from './state.ts'
