import type { Lexicon } from './types.ts'

export const id: Lexicon = {
  phrases: {
    next: `
      langkah selanjutnya, langkah berikut*, tugas berikut*, belum selesai, belum dikerjakan, perlu dilakukan,
      harus dilakukan, sisa pekerjaan, ^belum, yang belum, yang perlu, yang harus, yang tersisa, tersisa, sisa tugas,
      tindak lanjut, tertunda, perlu diperbaiki, perlu dikerjakan, akan dikerjakan, pertanyaan terbuka, masih terbuka,
      ^menunggu`,
    ahead: 'selanjutnya, berikutnya, mendatang, lanjutan',
    nextAlone: 'tugas, sedang dikerjakan, sedang berjalan',
    vague: 'prioritas',
    qualifier: 'tinggi, sedang, rendah, daftar',
    nextSession: 'sesi berikut*, sesi selanjutnya',
    plan: 'rencana, prioritas, saran, rekomendasi',
    trouble: 'masalah, kendala, risiko',
    finished: 'selesai, sudah dikerjakan, sudah dilakukan, yang sudah, yang telah, diselesaikan, perubahan',
    notYet: 'belum, setelah',
    past: 'sesi sebelumnya, ^riwayat$, ^arsip$',
    background: 'konteks, ringkasan, catatan, keputusan, aturan, perintah, arsitektur, latar belakang, referensi',
    notWork: 'jangan',
    step: 'langkah, tugas, prioritas',
    order: `
      buat, cek, hapus, implementasikan, jalankan, lanjutkan, pastikan, perbaiki, perbarui, periksa, selesaikan, tambah,
      tambahkan, ubah, uji, verifikasi`,
    report: 'sudah, telah',
    open: 'belum, perlu, harus, masih',
    openStatus: 'belum, tertunda, menunggu',
    doneStatus: 'selesai',
    nothing: 'tidak ada',
    prohibition: 'jangan',
    detail: 'tujuan, masalah, solusi, alasan',
    session: 'sesi',
  },
}
