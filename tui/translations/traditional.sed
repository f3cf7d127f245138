# OpenCC's choices that a player would not make.
