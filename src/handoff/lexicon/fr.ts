import type { Lexicon } from './types.ts'

export const fr: Lexicon = {
  months: 'jan, fév, mar, avr, mai, juin, juil, aoû, sep, oct, nov, déc',
  phrases: {
    next: `
      prochain* _ étape*, prochain* _ action*, prochain* _ tâche*, prochain* _ chantier*, étape* suivante*, à faire,
      point* ouvert*, question* ouverte*, en suspens, ce qui reste, ce quil reste, ^reste, restant*$, à corriger,
      ^avant _ merge, ^avant _ fusion, ^avant _ release, à venir`,
    nextAlone: 'suite, la suite, ensuite, en attente, en cours, bloquant*, blocage*, tâches, priorités',
    nextSession: 'prochaine session, prochaine séance, session suivante',
    plan: 'priorité*, tâches, idées, amélioration*, recommand*, feuille de route, plus tard',
    trouble: 'problème*, bogues, dette, risques',
    finished: 'fait, faits, terminé*, réalisé*, livré*, corrigé*, résolu*, accompli*',
    notYet: 'pas, non, après, quand',
    past: '^historique$, ^archives$, session* précédente*',
    background: 'contexte, état, résumé du, rappels, fichiers, commandes, règles, décisions, environnement',
    notWork: 'ne pas, à éviter, pièges, dépannage, hors périmètre',
    step: 'étape, tâche',
    order: `
      ajouter, corriger, créer, vérifier, tester, mettre, faire, finir, terminer, supprimer, déployer, écrire,
      implémenter, lancer, valider, décider, configurer, améliorer`,
    open: 'reste, à faire, encore, doit, faut, manque, en attente, en cours',
    openStatus: 'à faire, en attente, en cours',
    doneStatus: 'fait, terminé, terminée',
    nothing: 'aucun, aucune, rien, néant',
    prohibition: 'ne pas, ne jamais',
    note: 'remarque, état, contexte',
    detail: 'pourquoi, objectif, fichier*, problème',
    statusColumn: 'statut, état',
    dueBefore: 'avant, dici, jusquau, jusqua, pour, échéance, limite',
    dueFiller: 'le, lundi, mardi, mercredi, jeudi, vendredi, samedi, dimanche',
    resume: 'reprendre, reprise',
  },
}
