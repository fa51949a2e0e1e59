import type { Lexicon } from './types.ts'

export const es: Lexicon = {
  months: 'ene, feb, mar, abr, may, jun, jul, ago, sep, oct, nov, dic',
  phrases: {
    next: `
      próxim* _ paso*, siguiente* _ paso*, próxim* tarea*, siguiente* tarea*, próxim* acci*, siguiente* acci*,
      próxim* etapa*, próxim* fase*, paso* siguiente*, por hacer, lo primero, que falta, que sigue, que queda,
      pendiente*, tema* abierto*, pregunta* abierta*, tarea* abierta*, por corregir, para corregir, ^antes del merge,
      ^antes del release, trabajo restante, próxim* objetivo*, a continuación, por resolver, por implementar,
      por completar, por definir, por decidir, por revisar, por probar, por verificar, sin resolver, sin terminar,
      sin implementar, lo que sigue, que hacer, que _ hacer, falta por, ^falta$, ^faltan, ^faltante*, tarea* restante*,
      paso* restante*, pasos a seguir, punto* abierto*, cuesti* abierta*, decisi* abierta*, problema* abierto*,
      issues abiertos, acci* inmediata*, acci* requerida*, plan de acción, para mañana, no implementado, a la espera,
      en espera, trabajo futuro, mejoras futuras, dónde continuar, por dónde seguir, empezar aquí`,
    ahead: `
      siguiente*, recomendadas, sugeridas, propuestas, planificad*, próximo, próxima, próximos, próximas, futuro,
      futura, futuros, futuras`,
    nextAlone: `
      siguiente, bloqueo*, bloqueante*, restante*, tareas, en curso, en progreso, prioridades, después, luego, mañana,
      inmediato, corto plazo, mediano plazo, medio plazo, largo plazo, recomendaciones`,
    vague: 'prioridad',
    qualifier: 'alta, media, baja, actual, actuales, inmediat*, principales, de, a',
    nextSession: 'próxima sesión, siguiente sesión, próximo agente, siguiente agente, próxima vez',
    sideList: 'bloque*, pregunta*, en curso, en progreso',
    resume: 'retomar, continuar',
    plan: 'prioridad*, tareas, mejoras, recomenda*, futur*, objetivos, hoja de ruta, sugerencias, propuesta*',
    trouble: 'problema*, errores, deuda, riesgos, limitaciones, fallos',
    finished: `
      hecho, hechos, completad*, realizad*, resuelto*, terminad*, implementad*, se hizo, logros, cambios, corregid*,
      cerrad*, finalizad*, solucionad*, hicimos, se logró, que funciona, arreglad*, entregad*`,
    notYet: 'no, sin, cuando, después, antes, parcial*',
    past: '^historial$, sesión anterior, sesiones anteriores, última sesión, historial de',
    background: `
      contexto, estado, resumen, archivos, comandos, notas, reglas, decisiones, arquitectura, entorno, estructura,
      referencia*, convenciones, lecciones, aprendizajes, que es, cómo funciona, cómo correr, cómo ejecutar,
      credenciales, advertencias, descripción`,
    notWork: `
      no hacer, no tocar, fuera de alcance, trampas, solución de problemas, evitar$, prohibido, descartad*, no funcionó,
      no repetir`,
    step: 'paso, tarea, prioridad, punto',
    order: `
      abrir, activar, actualizar, agrega, agregar, ajustar, añade, añadir, analizar, aplicar, arreglar, borrar, cambiar,
      cargar, cerrar, completar, comprobar, conectar, configurar, confirmar, construir, continuar, corregir, correr,
      corrige, crea, crear, decidir, definir, desarrollar, desplegar, diseñar, documentar, ejecuta, ejecutar, eliminar,
      empezar, enviar, escribir, evaluar, generar, habilitar, hacer, implementa, implementar, iniciar, instalar,
      integrar, investigar, limpiar, mejorar, mergear, migrar, mover, optimizar, pedir, preparar, probar, quitar,
      realizar, reemplazar, refactorizar, retomar, revisa, revisar, subir, terminar, validar, verifica, verificar`,
    report: `
      actualizad*, agregad*, añadid*, corregid*, cread*, implementad*, se actualizó, se agregaron, se agregó, se añadió,
      se corrigieron, se corrigió, se crearon, se creó, se eliminó, se implementó`,
    open: 'pendiente*, falta*, todavía, aún, debe*, hay que, necesita*, queda*, sin probar, requiere*',
    hedge: 'pero, parcial*, salvo',
    nextSentence: 'el siguiente paso es, el próximo paso es, lo siguiente es, siguiente paso, próximo paso',
    stillToDo: 'queda pendiente, quedan pendientes, aún falta*, todavía falta*, queda por, falta por',
    openStatus: 'pendiente, en curso, en progreso, por hacer, sin empezar, bloqueado, no iniciado',
    doneStatus: 'hecho, completado, listo, hecha, completada, completo, terminado, resuelto, cerrado',
    nothing: 'ninguno, ninguna, nada, sin bloqueos',
    none: 'sin, no hay, ningún, ninguno, ninguna, nada',
    noneOf: 'pendiente*, bloque*, tareas, abiert*, conocid*, activ*, por ahora, actualmente, por el momento',
    prohibition: 'nunca, no tocar, no usar, no hacer, no modificar, no borrar',
    note: 'nota, estado, contexto, fecha, rama, última actualización',
    detail: 'por qué, objetivo, archivo*, problema, solución, causa, descripción, esfuerzo, impacto, pasos, prioridad',
    statusColumn: 'estado',
    session: 'sesión',
    dueBefore: 'antes, hasta, para, plazo, vence',
    dueFiller: 'el, de, del, día, lunes, martes, miércoles, jueves, viernes',
  },
}
