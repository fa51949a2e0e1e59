import type { Lexicon } from './types.ts'

export const de: Lexicon = {
  months: 'jan, feb, mär, apr, mai, jun, jul, aug, sep, okt, nov, dez',
  phrases: {
    next: `
      nächste* _ schritt*, nächste* _ aufgabe*, nächste* _ aktion*, nächste* _ maßnahme*, naechste* schritt*,
      als nächstes, ^offene*, noch offen, zu tun, zu erledigen, zu beheben, was _ fehlt, ^ausstehend*, ^verbleibend*,
      nicht erledigt, ^vor dem merge, ^vor dem release, wie _ weiter`,
    nextAlone: 'offen, blockiert, aufgaben, in arbeit, geplant, danach, prioritäten',
    qualifier: 'aktuelle*, weitere*',
    nextSession: 'nächste* session, nächste* sitzung',
    plan: 'priorität*, geplant*, aufgaben, ideen, später, empfehlung*, empfohlen*, fahrplan',
    trouble: 'probleme, fehler, lücken, risiken',
    finished: 'erledigt*, abgeschlossen*, fertig, umgesetzt*, behoben*, gemacht, erreicht, änderungen',
    notYet: 'nicht, wenn, sobald, teilweise',
    past: '^archiv$, ^historie$, ^historisch*, vorherige* session, frühere* session*',
    background: `
      kontext, hintergrund, warum, stand, zusammenfassung, überblick, dateien, befehle, hinweise, notizen, regeln,
      entscheidungen, architektur, umgebung`,
    notWork: 'nicht tun, fehlerbehebung, verworfen*',
    step: 'schritt, aufgabe',
    orderLast: `
      prüfen, testen, erstellen, ergänzen, hinzufügen, implementieren, beheben, entfernen, aktualisieren, klären,
      entscheiden, schreiben, bauen, mergen, umsetzen, anpassen, einrichten, ausführen`,
    open: 'offen, noch, muss, müssen, soll*, fehlt, fehlen, ausstehend',
    openStatus: 'offen, ausstehend, geplant, in arbeit',
    doneStatus: 'erledigt, fertig, abgeschlossen',
    nothing: 'keine, keiner, nichts, keine blocker',
    prohibition: 'niemals, nie',
    note: 'hinweis, stand, kontext',
    detail: 'warum, ziel, datei*, aufwand, lösung',
    session: 'sitzung',
    dueBefore: 'bis, fällig, frist, spätestens, vor',
    dueFiller: 'am, zum, dem, montag, dienstag, mittwoch, donnerstag, freitag, samstag, sonntag',
  },
}
