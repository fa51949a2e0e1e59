import type { Lexicon } from './types.ts'

export const es: Lexicon = {
  months: 'ene, feb, mar, abr, may, jun, jul, ago, sep, oct, nov, dic',
  phrases: {
    next: `
      próxim* _ paso*, siguiente* _ paso*, próxim* tarea*, siguiente* tarea*, próxim* acci*, siguiente* acci*,
      próxim* etapa*, próxim* fase*, paso* siguiente*, por hacer, lo primero, que falta, que sigue, que queda,
      pendiente*, tema* abierto*, pregunta* abierta*, tarea* abierta*, por corregir, para corregir, ^antes del merge,
      ^antes del release, trabajo restante`,
    nextAlone: 'siguiente, bloqueo*, bloqueante*, restante*, tareas, en curso, en progreso, prioridades',
    nextSession: 'próxima sesión, siguiente sesión',
    plan: 'prioridad*, tareas, mejoras, recomenda*, futur*',
    trouble: 'problema*, errores, deuda, riesgos',
    finished: 'hecho, hechos, completad*, realizad*, resuelto*, terminad*, implementad*, se hizo, logros, cambios',
    notYet: 'no, sin, cuando, después',
    past: '^historial$, sesión anterior, sesiones anteriores',
    background: 'contexto, estado, resumen, archivos, comandos, notas, reglas, decisiones, arquitectura, entorno',
    notWork: 'no hacer, no tocar, fuera de alcance, trampas, solución de problemas',
    step: 'paso, tarea',
    order: `
      agregar, añadir, crear, corregir, revisar, probar, verificar, implementar, actualizar, eliminar, configurar,
      decidir, definir, escribir, desplegar, hacer, terminar, validar, ejecutar, mejorar, migrar, confirmar,
      continuar, integrar`,
    open: 'pendiente*, falta*, todavía, aún, debe*, hay que',
    nextSentence: 'el siguiente paso es, el próximo paso es',
    openStatus: 'pendiente, en curso, en progreso',
    doneStatus: 'hecho, completado, listo',
    nothing: 'ninguno, ninguna, nada, sin bloqueos',
    prohibition: 'nunca',
    note: 'nota, estado, contexto',
    detail: 'por qué, objetivo, archivo*, problema, solución',
    statusColumn: 'estado',
    session: 'sesión',
    dueBefore: 'antes, hasta, para, plazo, vence',
    dueFiller: 'el, de, del, día, lunes, martes, miércoles, jueves, viernes',
    resume: 'retomar, continuar',
  },
}
