import type { Lexicon } from './types.ts'

export const tr: Lexicon = {
  phrases: {
    next: `
      sonraki _ adım*, sıradaki, yapılacak*, bekleyen*, açık konu*, açık soru*, sonraki _ görev*, sonraki _ iş*,
      yapılması gereken*, kalan*, açık iş*, açık madde*, açık görev*, açık sorun*, eksik*, tamamlanmamış,
      tamamlanmayan*, yarım kalan*, devam edilecek*, yapılmadı`,
    ahead: 'sonraki, gelecek, planlanan*, önerilen',
    nextAlone: 'görevler, devam eden*, engeller, öncelikler, sırada',
    vague: 'öncelik',
    qualifier: 'yüksek, orta, düşük, mevcut, işler',
    nextSession: 'sonraki oturum*, sonraki session*, yeni oturum*',
    plan: 'öncelik*, hedefler, öneriler, fikirler, yol haritası, iyileştirme*',
    trouble: 'sorunlar, hatalar, riskler',
    finished: 'tamamlan*, yapılan*, yapıldı, biten*, bitti, çözülen*, düzeltilen*, değişiklikler',
    past: 'önceki oturum*, ^geçmiş$, ^arşiv$',
    background: 'bağlam, durum*, özet*, dosyalar, notlar, kararlar, komutlar, kurallar, mimari, genel bakış',
    notWork: 'yapılmayacak*, yapılmaması, dokunma*, kapsam dışı',
    step: 'adım, görev, öncelik',
    orderLast: `
      başlat, çalıştır, doğrula, düzelt, ekle, eklenecek, güncelle, kaldır, kontrol et, oluştur, tamamla, test et,
      uygula, yap, yapılacak, yaz`,
    reportLast: 'düzeltildi, edildi, eklendi, güncellendi, kaldırıldı, oluşturuldu, tamamlandı, yapıldı',
    open: 'henüz, gerek*, lazım, eksik, bekliyor',
    openStatus: 'bekliyor, devam ediyor, yapılacak, başlanmadı',
    doneStatus: 'tamamlandı, bitti, tamam',
    nothing: 'yok',
    prohibition: 'asla',
    detail: 'neden, amaç, dosya*, sorun, çözüm',
    statusColumn: 'durum',
    session: 'oturum',
  },
}
