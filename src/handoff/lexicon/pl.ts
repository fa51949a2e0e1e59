import type { Lexicon } from './types.ts'

export const pl: Lexicon = {
  phrases: {
    next: `
      następn* _ krok*, kolejn* _ krok*, następn* zadani*, do zrobienia, co dalej, co zostało, pozostał* zadani*,
      otwarte _ pytani*, otwarte _ zadani*, do wykonania, do dokończenia, do naprawy, do poprawy, do sprawdzenia,
      do wdrożenia, do zaimplementowania, do ustalenia, do decyzji, co pozostało, co trzeba, dalsze _ krok*,
      dalsze prace, otwarte _ kwestie, otwarte _ problemy, otwarte _ tematy, otwarte _ punkty, niedokończon*,
      nierozwiązan*, oczekując*, zaległ*, plan działania, ^pozostało`,
    ahead: 'następn*, kolejn*, najbliższ*, planowan*, przyszł*, ^pozostałe',
    nextAlone: 'zadania, w toku, w trakcie, blokery, priorytety, dalej, później',
    vague: 'priorytet',
    qualifier: 'wysoki, średni, niski, aktualne, bieżące',
    nextSession: 'następn* sesj*, kolejn* sesj*',
    plan: 'priorytet*, pomysły, cele, rekomendacje, usprawnienia',
    trouble: 'problemy, błędy, ryzyka, ograniczenia',
    finished: `
      zrobion*, ukończon*, wykonan*, naprawion*, zakończon*, zaimplementowan*, wdrożon*, gotowe, zmiany, co działa`,
    notYet: 'nie',
    past: 'poprzedni* sesj*, ^archiwum$, ^historia$',
    background: `
      kontekst, stan, podsumowanie, pliki, zasady, notatki, uwagi, decyzje, komendy, architektura, struktura, przegląd`,
    notWork: 'nie robić, nie ruszać, pułapki, poza zakresem',
    step: 'krok, zadanie, priorytet',
    order: `
      dodać, dodaj, dokończyć, napisać, napraw, naprawić, poprawić, przetestować, przetestuj, przygotować,
      skonfigurować, sprawdź, sprawdzić, stworzyć, uruchom, uruchomić, ustalić, usunąć, utworzyć, wdrożyć,
      zaimplementować, zaktualizować, zrobić, zweryfikować`,
    report: 'dodano, naprawiono, poprawiono, usunięto, utworzono, zaimplementowano, zaktualizowano',
    open: 'trzeba, należy, jeszcze, brakuje, wymaga',
    stillToDo: 'trzeba jeszcze, pozostaje do',
    openStatus: 'do zrobienia, w toku, w trakcie, oczekuje',
    doneStatus: 'zrobione, gotowe, ukończone',
    nothing: 'brak',
    prohibition: 'nigdy',
    detail: 'dlaczego, cel, plik*, rozwiązanie',
    session: 'sesja',
  },
}
