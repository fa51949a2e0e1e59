/** All that an item in another language may say and still be struck. A word that is missing can only cost a strike. */
import { words } from './roles.ts'

/** "Merge" and "close". English lends its own to many languages. */
export const ENDINGS = words(`
  merge マージ クローズ 閉じる 合并 合併 关闭 關閉 머지 병합 닫기
  mergen schließen fusionner merger fermer fusionar mergear cerrar mesclar fechar mergiare chiudere
  смержить смёржить влить закрыть`)

/** What comes before those: "review", "check CI". */
export const STEPS = words(`
  review ci レビュー 確認 承認 対応 結果 再実行 通過 审查 审核 评审 리뷰 검토 확인
  reviewen prüfen relire revisar revisionare проверить`)

/** Particles, "and", "into main", and who does it. None may mean "after", which would make the merge a condition. */
export const FILLERS = words(`
  main master develop squash
  を の に へ が は と で し して する します 全 なら ユーザー 人間 并 和 到 을 를 및 하고 하기
  und in et dans y en e em na и в`)
