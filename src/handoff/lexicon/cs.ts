import type { Lexicon } from './types.ts'

export const cs: Lexicon = {
  phrases: {
    next: 'další _ krok*, příští _ krok*, co dál, zbývá, otevřen* _ úkol*, otevřen* _ otázk*, k dokončení',
    nextSession: 'příští session, další session',
    finished: 'hotovo, hotové, dokončeno, implementováno, opraveno',
    background: 'stav, shrnutí, soubory, poznámky',
    notWork: 'nedělat',
    nothing: 'žádné',
  },
}
