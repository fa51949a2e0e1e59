import type { Lexicon } from './types.ts'

export const uk: Lexicon = {
  phrases: {
    next: 'наступн* _ крок*, наступн* _ завдан*, що далі, що _ зробити, залишилос*, відкрит* питан*',
    nextSession: 'наступн* сесі*',
    finished: 'зроблен*, виконан*',
    background: 'стан, файли, нотатки',
    notWork: 'не робити',
    nothing: 'немає',
  },
}
