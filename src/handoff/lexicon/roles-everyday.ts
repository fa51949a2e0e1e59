import { words } from './roles.ts'

/** Words of everyday software work that have no part in the lexicon of roles. They show that a title is in English. */
export const EVERYDAY_WORDS = words(`
  above access account active adapter admin agent alert algorithm alias alpha always analysis anchor android angle app
  append architecture area argument array arrow article artifact asset async attribute audio auth auto avatar axis
  backend background backlog backup bad badge balance banner bar base baseline bash behavior behaviour below best beta
  better big binary bind blank block board body boolean boot bootstrap border bot bottom bound boundary box break
  breakdown bridge browser bucket budget buffer builtin bulk bundle button byte calendar callback camera canonical
  canvas cap capability card cart case catalog catch category cell center chain channel character chart chat checklist
  checkout checkpoint checksum child children chunk city claim class click client clip clock clone cloud cluster cold
  collapse color colour column command common community compact compile complex component compose compute concurrent
  config connect consistent console constant contain container content contract control controller cookie core correct
  cost count counter country cover credential credit cron cross current cursor custom cycle daemon daily dark
  dashboard data database date dead debt deck decode dedup deep default delay delta dep dependabot dependency depth
  desktop detail detect device diagram dialog diff different direct directory discovery disk display docker domain
  double down drag draw drift driven dropdown duplicate edge editor effect element embed emit emoji empty encode end
  endpoint engine entry enum env environment event exact example exclude exist exit expand expiry explicit export
  external extra factor fail fallback false fast feat feed fetch field filter fixture flash flicker float flow focus
  folder font footer fork form format foundation frame framework free fresh front frontend frozen full fullscreen
  function functional future game gap gateway general given global goal good grammar graph grid group guardrail
  handler handoff harness hash head header health heavy height help helper here hidden history home hook host hot
  hotfix html http https icon idle ignore image inbox include incremental index indicator info infra infrastructure
  init initial inline input insert inside instance instead instrument integer intent interface internal interval
  invalid inventory item job join journal json key keyboard kind kit known language latest launcher layer layout lazy
  leaf legacy length level library license life lifecycle light line linear lint live local locale logger logic login
  long lookup loop loss machine mail manage manifest many map margin markdown match matrix max mechanism media member
  memory menu mesh metadata method middleware minimal mirror mismatch mobile mock modal mode model module money month
  most mount multi multiple music name namespace native natural navbar navigate network night node noise none normal
  notice null number oauth object offline offset old one option oracle original orphan out outline output outside
  overflow overlap overlay override overview owner pack package pad page pair panel parallel param parameter parent
  parse part password paste patch path pattern payload people performance period persist persona phone photo picker
  picture piece pipeline pixel place placeholder plain platform play playlist plot plugin point policy polish poll
  pool popular popup portal postgres preference prefix preset preview price primary prior private probe process
  product program project prompt proof prop property protocol prototype provide proxy public pure purpose python query
  question quota quote radio random range rank rate raw react real realtime reason recent recovery redesign redirect
  regex region registry regular reject relay reload remote render renovate repo repository resize resource response
  restrict result reuse right roadmap robust role room root round route row rule runtime rust safety sample sandbox
  scaffold scenario scene schema scope score screen screenshot script scroll scrollbar search second secret section
  secure seek select selector self sensor separator sequence series server service set setting setup shadow shape
  sheet shell short shortcut shutdown side sidebar signal signature signup silence silent similar single site skill
  skip slice slide slot smart snapshot socket soft some song sound source space spec speech spike spin spinner sprint
  sqlite stack standalone standard startup stat state stay step stock storage store story strategy stream strict
  string strip structure stub stuck style subject success suite summary surface sweep swipe symbol syntax system tab
  table taken target technical telemetry temp template tenant term terminal text theme there they third thread three
  threshold throttle ticket tile timeline timer timestamp toast toggle token tool toolbar tooltip topic total touch
  trace traffic trail transfer transient transport tree trial trim true trust truth two type typecheck typescript
  unique unit universe unknown unsafe unseen unused usage util utility valid value variable variant vector vendor
  version video view viewer viewport visual voice volume wall wallet warm web webhook weekly weight what whole wide
  widget width window wizard word workaround worker workflow workspace world wrapper written yaml year zero zone zoom`)
