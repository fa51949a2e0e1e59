import type { Lexicon } from './types.ts'

export const fr: Lexicon = {
  months: 'jan, fév, mar, avr, mai, juin, juil, aoû, sep, oct, nov, déc',
  phrases: {
    next: `
      prochain* _ étape*, prochain* _ action*, prochain* _ tâche*, prochain* _ chantier*, étape* suivante*, à faire,
      point* ouvert*, question* ouverte*, en suspens, ce qui reste, ce quil reste, ^reste, restant*$, à corriger,
      ^avant _ merge, ^avant _ fusion, ^avant _ release, à venir, reste à, ce qui manque, à terminer, à finir,
      à traiter, à implémenter, à vérifier, à valider, à tester, à décider, à trancher, à prévoir, à compléter,
      à reprendre, à suivre, pour la suite, suite à donner, non terminé*, non résolu*, non fait*, non implémenté*,
      pas encore, tâche* restante*, travail restant, travaux restants, chantier* ouvert*, sujet* ouvert*,
      problème* ouvert*, décision* ouverte*, en attente, plan daction, action* immédiate*, action* requise*,
      par où commencer, par où reprendre`,
    ahead: 'prochain*, suivante*, prévue*, recommandée*, proposée*, futur, futurs',
    nextAlone: `
      suite, la suite, ensuite, en cours, bloquant*, blocage*, tâches, priorités, plus tard, demain, immédiat,
      court terme, moyen terme, long terme, recommandations`,
    vague: 'priorité',
    qualifier: 'haute, moyenne, basse, actuel*, immédiate*, à',
    nextSession: 'prochaine session, prochaine séance, session suivante, prochain agent, prochaine fois',
    sideList: 'bloquant*, blocage*, en cours, en attente',
    resume: 'reprendre, reprise',
    plan: `
      priorité*, tâches, idées, amélioration*, recommand*, feuille de route, plus tard, objectifs, pistes, évolutions`,
    trouble: 'problème*, bogues, dette, risques, limites, anomalies',
    finished: `
      fait, faits, terminé*, réalisé*, livré*, corrigé*, accompli*, faite, faites, effectué*, implémenté, implémentées,
      changements, ce qui fonctionne, ce qui marche, réalisations, modifications apportées, résolu, résolue, résolus,
      résolues`,
    notYet: 'pas, non, après, quand, avant, partiel*',
    past: '^historique$, ^archives$, session* précédente*, dernière session',
    background: `
      contexte, état, résumé du, rappels, fichiers, commandes, règles, décisions, environnement, vue densemble,
      conventions, leçons, références, démarrage, rappel, synthèse, ressources`,
    notWork: 'ne pas, à éviter, pièges, dépannage, hors périmètre, interdit*, abandonné*, pas faire',
    step: 'étape, tâche, priorité, chantier',
    order: `
      activer, afficher, ajoute, ajouter, ajuster, améliorer, analyser, appliquer, brancher, choisir, commencer,
      compléter, configurer, confirmer, connecter, continuer, corrige, corriger, créer, décider, définir, demander,
      déployer, développer, documenter, écrire, envoyer, exécuter, faire, finaliser, finir, fusionner, générer,
      implémenter, intégrer, lancer, mettre, migrer, modifier, nettoyer, optimiser, ouvrir, passer, pousser, préparer,
      publier, rédiger, refaire, relancer, relire, remplacer, reprendre, résoudre, retirer, revoir, supprimer, terminer,
      tester, traiter, trancher, valider, vérifie, vérifier`,
    report: 'ajout de, créé, mis à jour, supprimé',
    reportLast: 'ajouté*, corrigé*, créé*, supprimé*',
    open: `
      reste, à faire, encore, doit, faut, manque, en attente, en cours, devra, doivent, manquant*, à vérifier,
      à tester`,
    hedge: 'pas, mais, sauf, partiel*',
    nextSentence: 'la prochaine étape, prochaine étape',
    stillToDo: 'reste à, restent à, il faut encore, il faudra, il manque',
    openStatus: 'à faire, en attente, en cours, non commencé, bloqué, prévu',
    doneStatus: 'fait, terminé, terminée, livré, résolu, corrigé',
    nothing: 'aucun, aucune, rien, néant',
    none: 'aucun, aucune, rien, pas de',
    noneOf: `
      bloquant*, blocage*, connu*, ouvert*, tâche*, en cours, en attente, pour linstant, pour le moment, à signaler`,
    prohibition: 'ne pas, ne jamais, jamais',
    note: 'remarque, état, contexte, branche, dernière mise à jour, statut',
    detail: 'pourquoi, objectif, fichier*, problème, étapes, priorité, contexte',
    statusColumn: 'statut, état',
    session: 'séance',
    dueBefore: 'avant, dici, jusquau, jusqua, pour, échéance, limite',
    dueFiller: 'le, lundi, mardi, mercredi, jeudi, vendredi, samedi, dimanche',
  },
}
