/** What a heading or label says about the lines under it. `past` is an earlier session or an archive. */
export type Kind = 'next' | 'finished' | 'past' | 'background' | 'other'

/** After a sub-heading, says that it names a group, whatever its words suggest. */
export const GROUP_MARK = '<!-- group -->'

/** Lower case and without accents. Only the start counts: a heading's meaning is there, and patterns stay quick. */
export const fold = (text: string): string =>
  text
    .slice(0, 200)
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase()

/** Folded, with one space for each run of anything but letters and digits. */
export const wordsOf = (text: string): string =>
  fold(text)
    .replace(/['’]/g, '')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()

/** Whole words in languages that space them, and any occurrence in those that do not. */
const anyOf = (spaced: string[], unspaced: string[]): RegExp =>
  new RegExp(`\\b(?:${spaced.join('|')})\\b|${unspaced.join('|')}`)

const NEXT_SESSION = anyOf(
  [
    'next (?:\\w+ )?(?:session|agent|time|chat|claude|developer|person)s?',
    'nachsten? (?:session|sitzung)|prochaine (?:session|seance)|session suivante',
    '(?:proxima|siguiente) (?:sesion|sessao)',
  ],
  ['下[次个個一]+ ?(?:会话|會話|对话|對話|session)', '次回|次の?セッション', '다음 ?세션'],
)

const NEXT_WORK = anyOf(
  [
    'next (?:\\w+ )?(?:step|action|task|priority|prioritie|move|item|slice|milestone|goal|thing)s?|next (?:up|work)',
    '(?:up|do|what|whats|comes|is|suggested|recommended) next|(?:whats|what is|work) (?:left|open|remaining|pending)',
    'what remains|(?:what|things|left|still|work|needs) to (?:do|be done)|(?<!how )to dos?$|^to dos?$|todo list',
    'open (?:\\w+ )?(?:item|issue|question|task|thread|pr|pull request|decision|point|problem|bug|loop|end)s?|open work',
    'action items?|loose ends?|carr(?:y|ied) (?:over|forward)|start here|pick up (?:here|next|from)|where to pick up',
    '(?:tasks?|goals?|plan|agenda) for (?:this|the new) session|(?:do|fix) (?:this |these )?first|follow ?up (?:work|tasks?|items?)',
    'resume here|decisions? (?:needed|required|pending|to make)|need(?:s|ing)? (?:review|decision|attention)',
    '^(?:remaining|outstanding|unfinished|unresolved|upcoming|awaiting|waiting (?:on|for)|blocked (?:on|by))',
    '^(?:pending|still) |^not (?:yet )?(?:done|started|finished|complete|completed|implemented)|in progress|in flight',
    'nachste[rn]? (?:schritte?|aufgaben?|aktion(?:en)?)|als nachstes|naechste schritte|offene[rs]? \\w+|noch (?:offen|zu tun)',
    'prochaines? (?:etapes?|actions?|taches?)|a faire|etapes? suivantes?|(?:points?|questions?) ouverte?s?|en suspens',
    '(?:proxim|siguiente)[oa]?s? (?:pas+os?|tareas?|tarefas?|acciones|acoes|etapas?)|pasos siguientes|por hacer|a fazer',
    'lo primero|(?:que|lo que) (?:falta|sigue|queda)|em aberto|(?:tareas|tarefas|trabajo|temas|itens) (?:pendi?entes?|abiert.s)',
  ],
  [
    '下一步|下步|^下次|接下[来來]|待[办辦做]|待(?:处理|處理|解决|解決|完成|确认|確認)|未完成|[后後][续續]|剩[余餘]|阻塞|[遗遺]留',
    '次の(?:ステップ|作業|タスク|アクション|一手|予定)|次に(?:やる|す)|やること|実施すること|残(?:り|タスク|作業|課題|件)|未完了|未対応|未解決|今後の|保留|ブロッカー',
    '다음 ?(?:단계|작업|할|에|액션|스텝)|할 ?일|해야 ?할|남은|미완료|미해결|후속|보류|블로커|대기 ?중',
  ],
)

/** Words that name next work only by themselves: "Queue" does, and "Message queue design" does not. */
const NEXT_ALONE =
  /^(?:next|tomorrow|todos?|pending|queued?|backlog|blockers?|blocked|blocking|follow ?ups?|priorities|remaining|open|waiting|offen|ausstehend|blockiert|suite|en attente|bloquants?|blocages?|pendi?entes?|pendencias?|bloque[oi]+s?|siguiente|restantes?|다음)$/
const QUALIFIER =
  /\b(?:\d+|p\d|the|my|our|for|of|in|order|current|active|known|immediate|top|high|low|medium|priority|prioriti[sz]ed|updated|main|secondary|other|optional|possible|suggested|recommended|open(?= )|work|tasks?|items?|list|issues?|prs?|review|user|human|owner|today|tomorrow|now|project|critical|technical)\b/g

const FINISHED_WORDS = [
  'done(?! when| criteria)|completed?|finished|shipped|merged|landed|resolved|fixed|closed|accomplished|accomplishments',
  'achievements|delivered|change ?log|what (?:we|i|was|got) (?:did|built|changed)|what (?:changed|happened)|changes made',
  'erledigt|abgeschlossene?|fertig|faits?|terminee?s?|realisee?s?|hecho|completad[oa]s?|realizad[oa]s?|feito|concluid[oa]s?',
]
const FINISHED = anyOf(FINISHED_WORDS, ['已完成|^完成|已解[决決]|完了|実施した|済み|완료'])
const NOT_YET = /\b(?:not|to be|nicht|pas|non?|nao|until|once|before|after|when)\b|definition of|未完|미완/
const ONLY_FINISHED = new RegExp(
  `^(?:(?:recently|already|what was|what got|work) )?(?:${FINISHED_WORDS.join('|')}|已完成|完了|완료)(?: (?:items?|tasks?|work|today|this|last|in|session|week|\\d+))*$`,
)

const PAST = anyOf(
  [
    '(?:previous|prior|earlier|older|old|past) (?:session|hand ?off|entrie|next step|todo)s?|^archived?$|^archived|superseded|^(?:\\w+ )?history$',
  ],
  ['^(?:历史|歷史)(?:记录|記錄)?$|過去の|이전 세션'],
)
const BACKGROUND = anyOf(
  [
    'context[eo]?|kontext|background|prompts?|notes?|tips?|files|commands|references?|links|reminders?|rules|gotchas',
    'status|state|summary|overview|tl dr|architecture|conventions|environment|setup|quick ?start|lessons|learnings',
    'decisions made|key decisions|how to (?:run|test|verify)|etat|estado|resumen|resumo|stand|rappels',
  ],
  ['背景|状[态態況]|狀態|现状|現[狀状]|概要|提示[词詞]|プロンプト|ファイル|상태|상황|프롬프트'],
)

/** "Bugs to fix" and "Before merging". */
const ORDERS_WORK =
  /\bto (?:be )?(?:fix|address|resolve|review|merge|finish|implement|investigate|decide|clean up)(?:e?d)?(?:$| (?:first|next|now|soon|before)\b)|^before (?:(?:you|we|the|next) )*(?:merg|releas|ship|deploy|launch|publish|land)|^(?:must|should|needs?) fix|\bfix(?:es)? (?:needed|required)|\bzu (?:beheben|erledigen)$|\b(?:a|por|para) (?:corriger|corregir|corrigir)$|^(?:vor dem|avant (?:le|la|de)|antes d[eoa]l?) (?:merge|release|fusion)|待修[复復]|要修正|(?:マージ|リリース)前|수정할/
const EXPLAINS = /\b(?:how|why|ways?|steps|tried|attempts?|failed|done|did|made|used|decided|not)\b/
const TROUBLE = anyOf(
  [
    'issues?|bugs?|problems?|broken|failing|failures?|regressions?|deferred|postponed|parked|debt|gaps|unverified|untested',
    'probleme|fehler|problemes|problemas?',
  ],
  ['问题|問題|課題|不具合|문제|버그'],
)

const isFinished = (words: string): boolean => FINISHED.test(words) && !NOT_YET.test(words)

function namesNextWork(words: string): boolean {
  if (ORDERS_WORK.test(words) && !EXPLAINS.test(words) && !BACKGROUND.test(words) && !isFinished(words)) return true
  if (isFinished(words) && !/\b(?:to be done|what to do)\b/.test(words)) return false
  if (NEXT_WORK.test(words.replace(/^[\d ]+/, ''))) return true
  if (NEXT_SESSION.test(words)) return !BACKGROUND.test(words)
  if (/^(?:\d+ )?(?:tasks|task list|aufgaben|taches|tareas|tarefas)$/.test(words)) return true
  return NEXT_ALONE.test(words) || NEXT_ALONE.test(words.replace(QUALIFIER, '').replace(/ +/g, ' ').trim())
}

const ASIDE = /\([^()]*\)/g

/** @example kindOf('🙋 ToDo') // 'next' */
export function kindOf(heading: string): Kind {
  const folded = fold(heading)
  // An aside qualifies a heading and seldom names it: "Thin cities (blocked on data)" is about cities.
  const main = folded.replace(ASIDE, ' ')
  const words = wordsOf(main)
  const parts = main.split(/[:;,/|·•—–&+、]| - | (?:and|und|et|y|e) /).map(wordsOf)
  if (/\((?:old|archived?|superseded|obsolete|historical)\b/.test(folded)) return 'past'
  if (parts.some((part) => namesNextWork(part) && !PAST.test(part)) || /\((?:next|to ?-?do)\)/.test(folded))
    return 'next'
  if (PAST.test(words)) return 'past'
  if (isFinished(wordsOf(folded)) || (heading.includes('✅') && !NOT_YET.test(words))) return 'finished'
  return BACKGROUND.test(words) ? 'background' : 'other'
}

/** "Done" and "Completed this week", but not "Blocker resolved: restart to use it", which may still hold work. */
export const saysOnlyFinished = (heading: string): boolean =>
  ONLY_FINISHED.test(wordsOf(fold(heading).replace(ASIDE, '')))

/** "Known issues" or "Deferred": not the list, but likely to hold work. */
export const namesTrouble = (heading: string): boolean => TROUBLE.test(wordsOf(heading))

/** As a file's title, "Next session" names the whole document and not its list. */
export const namesNextSession = (heading: string): boolean => NEXT_SESSION.test(wordsOf(heading))

/** A sub-heading such as "2. Fix the export" or "Step 2: …" is one piece of work. */
export const isNumbered = (heading: string): boolean =>
  /^[^\p{L}\p{N}]*(?:\d+[.)](?!\d)|(?:step|task|schritt|etape|paso|passo|ステップ|步骤) ?\d|\[[ x]\])/u.test(
    fold(heading),
  )
