import type { Lexicon } from './types.ts'

export const nl: Lexicon = {
  phrases: {
    next: 'volgende _ stap*, vervolgstap*, te doen, openstaand*, open punten, open vragen',
    nextSession: 'volgende sessie',
    finished: 'gedaan, afgerond, voltooid, opgelost',
    notYet: 'niet',
    background: 'achtergrond, samenvatting, bestanden',
    notWork: 'niet doen',
    nothing: 'geen',
  },
}
