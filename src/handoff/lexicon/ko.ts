import type { Lexicon } from './types.ts'

export const ko: Lexicon = {
  unspaced: true,
  phrases: {
    next: `
      다음 단계, 다음 작업, 다음 할, 다음에, 다음 액션, 다음 스텝, 다음 우선, 할 일, 해야 할, 남은, 잔여, 미완료,
      미해결, 미구현, 후속, 보류, 블로커, 대기 중, 수정할, 향후, 이어서, 수정 필요, 확인 필요, 작업 필요, 검증 필요,
      필요한 작업, 추후, 미처리, 미착수`,
    nextAlone: '다음, 진행 중, 작업 목록',
    qualifier: '현재',
    nextSession: '다음 세션',
    plan: '계획, 우선, 예정, 개선, 과제, 로드맵',
    trouble: '문제, 버그, 이슈',
    finished: '완료, 한 일, 한 것, 변경 사항, 해결된',
    notYet: '미완, 조건, 기준',
    past: '이전 세션, 지난 세션, ^이력$, ^히스토리$',
    background: `
      상태, 상황, 현황, 프롬프트, 배경, 요약, 개요, 파일, 명령, 환경, 구조, 결정, 규칙, 주의, 참고, 참조, 컨텍스트,
      관련 문서, 사용법, 실행 방법, 스택`,
    notWork: '금지, 하지 말, 시도한, 트러블슈팅, 문제 해결',
    step: '단계',
    orderLast: '하기, 할 것, 필요, 하세요',
    open: '남은, 미완, 필요, 아직, 예정, 대기',
    openStatus: '대기, 예정, 미완, 미착수, 진행 중',
    doneStatus: '완료',
    nothing: '없음',
    note: '참고, 상태',
    detail: '이유, 목표, 위치, 파일',
    statusColumn: '상태',
    session: '세션',
    dueBefore: '마감, 기한',
    dueAfter: '까지, 마감',
    dueFiller: '일',
    resume: '재개',
    sideList: '블로커, 진행 중',
  },
}
