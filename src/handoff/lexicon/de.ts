import type { Lexicon } from './types.ts'

export const de: Lexicon = {
  months: 'jan, feb, mär, apr, mai, jun, jul, aug, sep, okt, nov, dez',
  phrases: {
    next: `
      nächste* _ schritt*, nächste* _ aufgabe*, nächste* _ aktion*, nächste* _ maßnahme*, naechste* schritt*,
      als nächstes, ^offene*, noch offen, zu tun, zu erledigen, zu beheben, was _ fehlt, ^ausstehend*, ^verbleibend*,
      nicht erledigt, ^vor dem merge, ^vor dem release, wie _ weiter, nächste* _ ziel*, nächste* _ priorit*,
      nächste* _ arbeit*, noch zu, noch nicht, was noch, was _ bleibt, was _ ansteht, steht an, zu klären, zu prüfen,
      zu testen, zu implementieren, restarbeit*, restaufgabe*, restpunkt*, folgearbeit*, folgeaufgabe*, folgeschritt*,
      weitere* schritt*, weitere* vorgehen, handlungsbedarf, unerledigt*, ungelöst*, ^anstehend*, aufgabenliste,
      kritischer pfad, hier weiter*, fehlende*, nicht umgesetzt, nicht implementiert, warte* auf`,
    ahead: 'nächste*, naechste*, ^geplante*, ^zukünftige*, ^künftige*, ^empfohlene*, ausblick',
    nextAlone: `
      offen, blockiert, aufgaben, in arbeit, geplant, danach, prioritäten, später, sofort, morgen, kurzfristig,
      mittelfristig, langfristig, maßnahmen, empfehlungen`,
    vague: 'priorität, prio',
    qualifier: 'aktuelle*, weitere*, hohe, mittlere, niedrige, höchste, wichtig*, deine, meine',
    nextSession: 'nächste* session, nächste* sitzung, nächste* mal, nächste* agent*, folgesession',
    sideList: 'fragen, entscheidung*, in arbeit',
    resume: 'wiedereinstieg, weitermachen, fortsetzen',
    plan: `
      priorität*, geplant*, aufgaben, ideen, später, empfehlung*, empfohlen*, fahrplan, ziele, vorschläge,
      verbesserung*, reihenfolge, planung`,
    trouble: 'probleme, fehler, lücken, risiken, einschränkungen, baustellen, schulden',
    finished: `
      erledigt*, abgeschlossen*, fertig, umgesetzt*, behoben*, gemacht, erreicht, änderungen, implementiert*, gelöst*,
      geändert, erreichte*, was _ funktioniert, geliefert`,
    notYet: 'nicht, wenn, sobald, teilweise, noch, nach, bevor',
    past: `
      ^archiv$, ^historie$, ^historisch*, vorherige* session, frühere* session*, letzte* session*, letzte* sitzung*,
      verlauf$`,
    background: `
      kontext, hintergrund, warum, stand, zusammenfassung, überblick, dateien, befehle, hinweise, notizen, regeln,
      entscheidungen, architektur, umgebung, übersicht, struktur, referenz*, erkenntnisse, konventionen, anleitung,
      wichtige dateien, zugangsdaten`,
    notWork: `
      nicht tun, fehlerbehebung, verworfen*, nicht anfassen, nicht machen, nicht ändern, fallstricke, stolperfallen,
      verboten, sackgasse*`,
    step: 'schritt, aufgabe, priorität, prio, punkt',
    order: `
      aktualisiere, baue, behebe, entferne, ergänze, erstelle, füge, führe, implementiere, kläre, öffne, prüfe,
      schreibe, starte, teste`,
    orderLast: `
      abschließen, aktivieren, aktualisieren, analysieren, anbinden, ändern, anlegen, anpassen, aufräumen, aufsetzen,
      ausführen, bauen, beheben, committen, definieren, deployen, dokumentieren, durchführen, einbauen, einbinden,
      einfügen, einrichten, eintragen, entfernen, entscheiden, ergänzen, ersetzen, erstellen, erweitern, fertigstellen,
      festlegen, fixen, hinzufügen, implementieren, installieren, integrieren, klären, konfigurieren, korrigieren,
      löschen, mergen, migrieren, nachziehen, optimieren, prüfen, pushen, reparieren, schreiben, setzen, starten,
      testen, überarbeiten, überprüfen, umsetzen, umstellen, validieren, verbessern, verifizieren, veröffentlichen,
      vorbereiten`,
    reportLast: `
      aktualisiert, angelegt, behoben, entfernt, ergänzt, erstellt, gefixt, gemergt, hinzugefügt, implementiert,
      umgesetzt`,
    open: 'offen, noch, muss, müssen, soll*, fehlt, fehlen, ausstehend',
    hedge: 'nicht, aber, teilweise',
    nextSentence: 'als nächstes, der nächste schritt',
    stillToDo: 'muss noch, müssen noch, fehlt noch, fehlen noch, steht noch aus, stehen noch aus',
    openStatus: 'offen, ausstehend, geplant, in arbeit',
    doneStatus: 'erledigt, fertig, abgeschlossen',
    nothing: 'keine, keiner, nichts, keine blocker',
    none: 'keine, kein, nichts',
    noneOf: 'offen*, bekannte*, aktuell*, derzeit, weitere*, punkte, aufgaben, fragen, probleme',
    prohibition: 'niemals, nie',
    note: 'hinweis, stand, kontext, datum, zuletzt aktualisiert, anmerkung',
    detail: 'warum, ziel, datei*, aufwand, lösung, ursache, beschreibung, vorgehen, priorität',
    session: 'sitzung',
    dueBefore: 'bis, fällig, frist, spätestens, vor',
    dueFiller: 'am, zum, dem, montag, dienstag, mittwoch, donnerstag, freitag, samstag, sonntag',
  },
}
