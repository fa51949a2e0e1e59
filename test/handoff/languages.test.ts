/** In each language: a heading of next work, one of finished work, and an order under a heading that tells nothing. */
import { describe, expect, it } from 'vitest'
import { openOf } from './reading.ts'

describe.each([
  ['Chinese', '本轮完成的内容', '下一批工作', '修复水泵的漏水'],
  ['Czech', 'Co je dokončeno', 'Co ještě chybí udělat', 'Opravit čerpadlo'],
  ['Dutch', 'Wat is afgerond', 'Wat moet er nog gebeuren', 'De pomp controleren'],
  ['French', 'Travail effectué', 'Prochains objectifs', 'Remplacer la pompe'],
  ['German', 'Was wurde umgesetzt', 'Was noch ansteht', 'Die Pumpe ersetzen'],
  ['Indonesian', 'Yang sudah dikerjakan', 'Pekerjaan berikutnya', 'Perbaiki pompa'],
  ['Italian', 'Lavoro svolto', 'Cosa rimane', 'Sostituire la pompa'],
  ['Japanese', '今回実装したもの', '次の収穫', 'ポンプを直す'],
  ['Korean', '오늘 수행한 내용', '앞으로 진행할 내용', '펌프 교체 일정 확인'],
  ['Polish', 'Co zostało zrobione', 'Najbliższe prace', 'Naprawić pompę'],
  ['Portuguese', 'O que foi feito', 'O que ainda falta', 'Substituir a bomba'],
  ['Russian', 'Что сделали', 'Что предстоит', 'Замените насос'],
  ['Spanish', 'Lo que hicimos', 'Pasos a seguir', 'Cambiar la bomba'],
  ['Turkish', 'Yapılan işler', 'Kalanlar', 'Pompayı kontrol et'],
  ['Ukrainian', 'Що зроблено', 'Подальші дії', 'Замінити насос'],
  ['Vietnamese', 'Đã thực hiện', 'Việc còn dở', 'Kiểm tra máy bơm'],
])('%s', (_language, finished, next, order) => {
  it('takes next work and leaves finished work', () => {
    expect(openOf(`## ${finished}\n- A1\n## ${next}\n- B2\n## Z\n- C3`)).toEqual(['B2'])
  })

  it('takes a list of orders', () => {
    expect(openOf(`## ${finished}\n- A1\n## Y\n- ${order}\n## Z\n- C3`)).toEqual([order])
  })
})

it.each([
  'No hay tareas pendientes',
  'Keine offenen Punkte',
  'Нет открытых задач',
  '暂无阻塞项',
  'ポンプの配管を交換しました',
  '바람 불 때 살포 금지',
])('takes "%s" inside the list for a note', (line) => {
  expect(openOf(`## Next steps\n- Prune\n- ${line}`)).toEqual(['Prune'])
})

it.each(['Proximity sensors', 'Next.js pages'])('does not take "%s" for a word that points ahead', (heading) => {
  expect(openOf(`## Next steps\n- Prune\n## ${heading}\n- The gate`)).toEqual(['Prune'])
})
