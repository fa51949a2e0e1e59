import type { Lexicon } from './types.ts'

export const vi: Lexicon = {
  phrases: {
    next: 'tiếp theo, cần làm, còn lại, chưa làm, chưa xong, chưa hoàn thành, tồn đọng',
    nextSession: 'phiên sau',
    finished: 'đã làm, đã xong, hoàn thành, đã sửa',
    notYet: 'chưa',
    background: 'bối cảnh, trạng thái, tổng quan, ghi chú, lưu ý',
    notWork: 'không được',
    nothing: 'không có',
  },
}
