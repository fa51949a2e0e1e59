import type { Lexicon } from './types.ts'

export const nl: Lexicon = {
  phrases: {
    next: `
      volgende _ stap*, vervolgstap*, te doen, openstaand*, open punten, open vragen, volgende _ actie*,
      volgende _ taken, volgende _ taak, nog te, nog niet, nog open, nog doen, wat nu, wat _ nog, resterend*,
      actiepunt*, vervolgactie*, open taken, losse eindjes, onopgelost*, wacht* op`,
    ahead: 'volgende, toekomstig*, geplande',
    nextAlone: 'vervolg, bezig, blokkades, prioriteiten, gepland, daarna',
    nextSession: 'volgende sessie',
    plan: 'prioriteit*, ideeën, verbeteringen, aanbevelingen, doelen',
    trouble: 'problemen, fouten, risicos, beperkingen',
    finished: 'gedaan, afgerond, voltooid, opgelost, klaar, gebouwd, wijzigingen, geïmplementeerd, uitgevoerd',
    notYet: 'niet, nog, zodra',
    past: 'vorige sessie*, eerdere sessie*, ^archief$, ^geschiedenis$',
    background: `
      achtergrond, samenvatting, bestanden, overzicht, huidige staat, notities, beslissingen, afspraken, commandos,
      regels, architectuur`,
    notWork: 'niet doen, valkuilen, buiten scope',
    step: 'stap, taak',
    order: 'bouw, controleer, implementeer, maak, schrijf, verwijder, voeg',
    orderLast: `
      aanmaken, aanpassen, afmaken, afronden, bijwerken, bouwen, controleren, implementeren, instellen, maken, oplossen,
      schrijven, toevoegen, uitvoeren, uitzoeken, verbeteren, verwijderen`,
    reportLast: 'aangepast, bijgewerkt, gebouwd, opgelost, toegevoegd, verwijderd',
    open: 'nog, moet, moeten, ontbreekt',
    stillToDo: 'moet nog, moeten nog',
    openStatus: 'te doen, bezig, gepland',
    doneStatus: 'klaar, afgerond, gedaan, voltooid',
    nothing: 'geen, niets',
    prohibition: 'nooit',
    detail: 'waarom, doel, bestand*, probleem, oplossing',
    session: 'sessie',
  },
}
