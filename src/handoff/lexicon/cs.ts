import type { Lexicon } from './types.ts'

export const cs: Lexicon = {
  phrases: {
    next: `
      další _ krok*, příští _ krok*, co dál, zbývá, otevřen* _ úkol*, otevřen* _ otázk*, k dokončení, co zbývá,
      co chybí, co _ udělat, k řešení, k vyřešení, k opravě, k ověření, zbývající, nedokončen*, nevyřešen*,
      otevřen* _ bod*, otevřen* _ problém*, čeká na, další _ úkol*, další postup, další práce, dodělat`,
    ahead: 'příští, následující, plánovan*, budoucí',
    nextAlone: 'úkoly, rozpracováno, rozpracované, dále',
    vague: 'priorita',
    qualifier: 'vysoká, střední, nízká, aktuální',
    nextSession: 'příští session, další session',
    plan: 'nápady, cíle, doporučení, vylepšení',
    trouble: 'problémy, chyby, rizika, omezení',
    finished: `
      hotovo, hotové, dokončeno, implementováno, opraveno, dokončen*, uděláno, udělal*, vyřešen*, změny, co funguje`,
    past: 'předchozí session, minulá session, ^historie$',
    background: 'stav, shrnutí, soubory, poznámky, přehled, rozhodnutí, příkazy, pravidla, architektura',
    notWork: 'nedělat',
    step: 'krok, úkol, priorita',
    order: `
      aktualizovat, dodělat, dokončit, doplnit, implementovat, napsat, nasadit, nastavit, odstranit, opravit, otestovat,
      ověřit, přidat, připravit, spustit, upravit, vytvořit, zkontrolovat`,
    report: 'odstraněn*, opraven*, přidán*, vytvořen*',
    open: 'ještě, zbývá, chybí, třeba, potřeba, nutné',
    openStatus: 'čeká, rozpracováno, plánováno',
    doneStatus: 'hotovo, dokončeno',
    nothing: 'žádné',
    prohibition: 'nikdy',
    detail: 'proč, cíl, soubor*, řešení',
    statusColumn: 'stav',
  },
}
