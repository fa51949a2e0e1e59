import type { Lexicon } from './types.ts'

export const it: Lexicon = {
  months: 'gen, feb, mar, apr, mag, giu, lug, ago, set, ott, nov, dic',
  phrases: {
    next: `
      prossim* _ pass*, prossim* step, prossim* azion*, prossim* attività, da fare, in sospeso, cosa manca,
      cosa resta, punti aperti, domande aperte, questioni aperte`,
    nextAlone: 'in corso, attività',
    nextSession: 'prossima sessione',
    plan: 'priorità, miglioramenti',
    trouble: 'problemi',
    finished: 'fatto, fatti, completat*, risolt*',
    past: 'sessione precedente, sessioni precedenti',
    background: 'contesto, stato, riepilogo, comandi, regole, decisioni',
    notWork: 'non fare',
    order: `
      aggiungere, creare, correggere, verificare, testare, aggiornare, implementare, rimuovere, scrivere, decidere`,
    open: 'ancora, manca, da fare',
    openStatus: 'da fare, in corso',
    doneStatus: 'fatto, completato',
    nothing: 'nessuno, nessuna, niente',
    statusColumn: 'stato',
    session: 'sessione',
    dueBefore: 'entro, scadenza',
    dueFiller: 'il',
  },
}
