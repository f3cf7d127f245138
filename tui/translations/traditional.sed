# OpenCC's choices that a player would not make. The rules apply to both zh_TW and zh_HK.

# The games' own terms. To review a game is to restore the board, and a ladder is a chase.
s/[覆複]盤/復盤/g
s/徵子/征子/g
s/徵吃/征吃/g
s/棋鍾/棋鐘/g
s/布好/佈好/g
s/布子/佈子/g

# Words that OpenCC finds across the border of two others.
s/自動錶示/自動表示/g
s/是隻讀/是唯讀/g
s/最多隻能/最多只能/g
s/步陣列成/步數組成/g
s/資料資料夾/資料夾/g

# Taiwan's words for computing, where the everyday word is meant.
s/全域性/全局/g
s/迴圈/循環/g
s/釋出/發佈/g
s/許可權/權限/g
s/未透過/未通過/g
s/不能透過/不能通過/g
s/巢狀超過/巢狀層數超過/g
s/較新擴充套件/較新擴充功能/g
s/啟用函式/激勵函數/g
s/藍芽/藍牙/g
s/不線上/不在線上/g
