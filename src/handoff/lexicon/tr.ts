import type { Lexicon } from './types.ts'

export const tr: Lexicon = {
  phrases: {
    next: 'sonraki _ adım*, sıradaki, yapılacak*, kalan iş*, bekleyen*, açık konu*, açık soru*',
    nextSession: 'sonraki oturum*',
    finished: 'tamamlan*, yapılan*',
    background: 'bağlam, durum*, özet*, dosyalar, notlar',
    notWork: 'yapılmayacak*',
    nothing: 'yok',
  },
}
