## Menus

title = <wave>Đêm Hoa Đăng</wave>
loading = Đang thắp đèn
new-game = Chơi mới
your-name = Tên của bạn
quit = Thoát
paused = Tạm dừng
resume = Chơi tiếp
to-title = Về màn hình chính
save-title = { $name }, trong túi có { $items } món
ending-title = <wave>Hội đã mở</wave>
ending-text = Nhờ có <b>{ $name }</b>, chiếc đèn lớn sáng đến tận bình minh.
the-end = Hết

## The actions, for the settings screen and the touch controls

action-move_up = Lên
action-move_down = Xuống
action-move_left = Trái
action-move_right = Phải
action-talk = Nói
action-bag = Túi
action-skip = Bỏ qua
action-pause = Tạm dừng

## The town

mai = Bà Mai
tam = Cô Tâm
binh = Ông Bình
fox = Con cáo
talk-prompt = <button=talk> { $name }
skip-prompt = <button=skip> { action-skip }
hints = <button=bag> Túi   <button=pause> Menu
quest-lantern = Xin ông Bình một chiếc đèn lồng.
quest-fox = Tìm con cáo ở bên kia cầu.
quest-home = Mang lửa về cho bà Mai.

## The bag

tab-items = Đồ vật
tab-cards = Lá bài
empty-slot = Trống
bag-help = Kéo một món để đổi chỗ, hoặc nhấc lên bằng phím X hay nút X trên tay cầm.
item-cake = Bánh chưng
    .about = Ăn để hồi { $power } máu.
item-tea = Ấm trà
    .about = Vẫn còn nóng. Có người đang đợi đấy.
item-lantern = Đèn lồng giấy
    .about = Dùng để mang lửa.
item-flame = Lửa hội
    .about = Ngọn lửa của chiếc đèn lớn.

## The battle

card-spark = Tia lửa
    .about = Gây <b>{ $power }</b> sát thương.
card-parasol = Chiếc ô
    .about = Đỡ <b>{ $power }</b> sát thương kế tiếp.
card-drum = Trống hội
    .about = Gây <b>{ $power }</b> sát thương.
health = <icon=heart> { $health }
guarded = <icon=heart> { $health }  <icon=parasol> { $guard }
fox-plans = Con cáo sắp cắn { $count } lần.
eat-cake = Ăn bánh ({ $count })
give-up = Chịu thua
