import type { Lexicon } from './types.ts'

export const pt: Lexicon = {
  months: 'jan, fev, mar, abr, mai, jun, jul, ago, set, out, nov, dez',
  phrases: {
    next: `
      próxim* _ passo*, próxim* tarefa*, próxim* ação, próxim* ações, a fazer, o que fazer, em aberto, pendente*,
      pendência*, a corrigir, para corrigir, ^antes do merge, ^antes do release, o que falta, próxim* etapa*,
      próxim* fase*`,
    nextAlone: 'bloqueio*, tarefas, em andamento, próximo, a seguir',
    nextSession: 'próxima sessão',
    plan: 'tarefas, melhorias, ideias, plano',
    trouble: 'erros, riscos, dívida',
    finished: 'feito, feitos, concluíd*, entregue*, resolvid*, mudanças',
    notYet: 'não, quando, depois',
    past: '^histórico$, sessão anterior, sessões anteriores',
    background: 'resumo, arquivos, regras, decisões, arquitetura, ambiente',
    notWork: 'não fazer, armadilhas, fora de escopo',
    step: 'passo, tarefa',
    order: `
      adicionar, criar, corrigir, testar, atualizar, remover, escrever, fazer, rodar, executar, melhorar, publicar`,
    open: 'pendente*, ainda, precisa*, deve',
    openStatus: 'pendente, em andamento, a fazer',
    doneStatus: 'feito, concluído',
    nothing: 'nenhum, nenhuma',
    detail: 'arquivo*, solução',
    session: 'sessão',
    dueBefore: 'até, prazo',
    dueFiller: 'o, do, dia',
    resume: 'retomar, retomada',
  },
}
