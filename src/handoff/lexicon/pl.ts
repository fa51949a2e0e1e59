import type { Lexicon } from './types.ts'

export const pl: Lexicon = {
  phrases: {
    next: `
      następn* _ krok*, kolejn* _ krok*, następn* zadani*, do zrobienia, co dalej, co zostało, pozostał* zadani*,
      otwarte _ pytani*, otwarte _ zadani*`,
    nextSession: 'następn* sesj*',
    finished: 'zrobion*, ukończon*, wykonan*, naprawion*',
    notYet: 'nie',
    background: 'kontekst, stan, podsumowanie, pliki, zasady',
    notWork: 'nie robić',
    nothing: 'brak',
  },
}
