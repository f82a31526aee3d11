# The engine's own words in Vietnamese. `en.ftl` explains them.

njin-language = Tiếng Việt
njin-ended = Trò chơi đã kết thúc.
njin-back = Quay lại
njin-cancel = Hủy

njin-settings = Cài đặt
njin-volume = Âm lượng
njin-music = Nhạc
njin-effects = Hiệu ứng
njin-fullscreen = Toàn màn hình
njin-choose-language = Ngôn ngữ
njin-controls = Điều khiển
njin-not-set = Chưa gán
njin-pad = Tay cầm
njin-reset = Đặt lại
njin-reset-question = Đặt lại mọi cài đặt?
njin-press = Hãy nhấn một phím hoặc nút
njin-escape-cancels = Nhấn Esc để hủy
njin-settings-unsaved = Cài đặt hiện không được lưu
njin-settings-unread = Không đọc được một số cài đặt

njin-save = Lưu
njin-load = Tải
njin-slot = Ô { $number }
njin-slot-empty = Trống
njin-slot-damaged = Bản lưu này bị hỏng
njin-overwrite-question = Ghi đè bản lưu này?
njin-overwrite = Ghi đè
njin-saved = Đã lưu trò chơi.
njin-save-failed = Không lưu được trò chơi.
njin-load-failed = Không tải được bản lưu này.
njin-minutes-ago =
    { $count ->
        [0] Vừa xong
       *[other] { $count } phút trước
    }
njin-hours-ago = { $count } giờ trước
njin-days-ago = { $count } ngày trước

njin-next = Tiếp
njin-skip = Bỏ qua
njin-history = Lịch sử

njin-keyboard =
    1234567890 qwertyuiop asdfghjklđ zxcvbnm,.-
    aăâeêioôơuưy áắấéếíóốớúứý àằầèềìòồờùừỳ ảẳẩẻểỉỏổởủửỷ ãẵẫẽễĩõỗỡũữỹ ạặậẹệịọộợụựỵ
    !?@#$%&*() +=/\_:;"<>
njin-shift = Chữ hoa
njin-more-keys = Thêm
njin-space = Dấu cách
njin-delete = Xóa
njin-done = Xong

njin-button-None = Chưa gán
njin-button-Touch = Chạm
njin-button-Space = Phím cách
njin-button-MouseLeft = Chuột trái
njin-button-MouseRight = Chuột phải
njin-button-MouseMiddle = Chuột giữa
njin-button-Left = Mũi tên trái
njin-button-Right = Mũi tên phải
njin-button-Up = Mũi tên lên
njin-button-Down = Mũi tên xuống
njin-button-LeftShift = Shift trái
njin-button-RightShift = Shift phải
njin-button-LeftControl = Ctrl trái
njin-button-RightControl = Ctrl phải
njin-button-LeftAlt = Alt trái
njin-button-RightAlt = Alt phải
njin-button-PadDpadLeft = D-pad trái
njin-button-PadDpadRight = D-pad phải
njin-button-PadDpadUp = D-pad lên
njin-button-PadDpadDown = D-pad xuống
njin-button-PadLeftStickLeft = Cần trái trái
njin-button-PadLeftStickRight = Cần trái phải
njin-button-PadLeftStickUp = Cần trái lên
njin-button-PadLeftStickDown = Cần trái xuống
njin-button-PadRightStickLeft = Cần phải trái
njin-button-PadRightStickRight = Cần phải phải
njin-button-PadRightStickUp = Cần phải lên
njin-button-PadRightStickDown = Cần phải xuống
