import type { Lexicon } from './types.ts'

export const id: Lexicon = {
  phrases: {
    next: `
      langkah selanjutnya, langkah berikut*, tugas berikut*, belum selesai, belum dikerjakan, perlu dilakukan,
      harus dilakukan, sisa pekerjaan`,
    nextSession: 'sesi berikut*, sesi selanjutnya',
    finished: 'selesai, sudah dikerjakan, sudah dilakukan',
    notYet: 'belum',
    background: 'konteks, ringkasan, catatan',
    notWork: 'jangan',
    nothing: 'tidak ada',
  },
}
