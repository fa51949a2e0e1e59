import type { Lexicon } from './types.ts'

export const vi: Lexicon = {
  phrases: {
    next: `
      tiếp theo, cần làm, còn lại, chưa làm, chưa xong, chưa hoàn thành, tồn đọng, kế tiếp, bước tiếp, việc tiếp,
      làm tiếp, phải làm, sắp tới, còn thiếu, còn tồn, còn mở, còn dở, dang dở, chưa giải quyết, chưa triển khai,
      cần sửa, cần xử lý, cần kiểm tra, cần hoàn thiện, cần quyết định, đang chờ, câu hỏi mở`,
    nextAlone: 'đang làm, đang thực hiện, nhiệm vụ, công việc',
    vague: 'ưu tiên',
    qualifier: 'cao, thấp, trung bình, hiện tại',
    nextSession: 'phiên sau, phiên tới, session sau, lần sau',
    plan: 'kế hoạch, ưu tiên, đề xuất, lộ trình, ý tưởng, cải tiến',
    trouble: 'vấn đề, lỗi, rủi ro, hạn chế',
    finished: 'đã làm, đã xong, hoàn thành, đã sửa, đã thực hiện, đã triển khai, đã giải quyết, hoàn tất, thay đổi',
    notYet: 'chưa, sau khi',
    past: 'phiên trước, ^lịch sử$',
    background: `
      bối cảnh, trạng thái, tổng quan, ghi chú, lưu ý, tóm tắt, cấu trúc, kiến trúc, quy tắc, quyết định, tham khảo,
      môi trường, hướng dẫn`,
    notWork: 'không được, không làm, đừng làm',
    step: 'bước, ưu tiên',
    order: `
      bổ sung, cập nhật, cấu hình, chạy, hoàn thiện, kiểm tra, sửa, tạo, tích hợp, tiếp tục, tối ưu, triển khai, viết,
      xác nhận, xây dựng, xóa, xử lý`,
    report: 'đã',
    open: 'chưa, phải, cần phải, vẫn còn',
    openStatus: 'chưa, đang làm, đang chờ',
    doneStatus: 'xong, đã xong, hoàn thành',
    nothing: 'không có',
    prohibition: 'không được, không bao giờ',
    detail: 'mục tiêu, lý do, vấn đề, giải pháp',
    statusColumn: 'trạng thái',
    session: 'phiên',
  },
}
