# The lines of story.ink. They can use its variables.

theft-1 = Đứng lại, đồ ăn trộm! <shake>Ngọn lửa!</shake>
theft-2 = <b>{ $hero }</b> ơi, con cáo ấy lấy mất lửa của chiếc đèn lớn rồi. Không có lửa thì không có hội.
theft-3 = Cháu cần một chiếc đèn lồng để mang lửa về. Hãy hỏi ông Bình ở xưởng đèn.
mai-1 = Cháu lấy được rồi! Mau lên, { $hero }, kẻo trăng lên cao mất.
mai-2 = Con cáo chạy về <i>phía đông</i>, qua bên kia cầu. Cháu đi cẩn thận nhé.
tam-1 = Trà nóng đây! Bánh chưng đây! Em dùng gì nào?
tam-ask-tea = Cho em một ấm trà.
tam-2 = <icon=tea> Trà của em đây. Ông Bình chưa có trà thì chưa làm việc đâu.
tam-ask-cake = Cho em món gì ăn với.
tam-3 = Em cầm lấy { $cakes } cái <icon=cake> bánh chưng. Ăn vào là khỏe ngay.
goodbye = Em chào chị.
binh-1 = Loài cáo sợ tiếng trống lắm. Cháu nhớ nhé.
binh-2 = Đèn lồng à? Giờ này sao? Ông phải uống trà đã. Cô Tâm bán trà ở quán dưới kia.
binh-3 = <wave>Khààà.</wave> Thế mới phải. Nào, giấy, tre, thêm chút hồ...
binh-4 = <icon=lantern> Đèn của cháu đây. Cầm cả lá bài <color=#ffc857>trống</color> của ông nữa. Nhấn <button=bag> để xem.
fox-1 = Đi đi. Ta sẽ ngắm đèn từ đây.
fox-2 = Thế ngươi định mang lửa bằng gì? Bằng <i>cái nón</i> à?
fox-3 = Bên này sông lạnh lắm. Muốn lấy lửa thì hãy thắng ta một ván bài.
fox-accept = Chia bài đi.
fox-refuse = Chưa đâu.
fox-4 = Chơi hay lắm. Mang lửa về đi, { $hero }.
fox-5 = <wave>Hi hi!</wave> Nghỉ một lát rồi thử lại nhé.
festival-1 = Sáng rồi. Mà xem ai đến ngắm đèn kìa.
festival-2 = Bên ánh lửa còn chỗ cho ta không?
