url:
  relative: https://a.example/x?y=1
date: -681668880.0
duration:
  - 0
  - 1500000000000000000
set:
  - c
  - b
  - a
byCase:
  - paste
  - 2
  - copy
  - 1
byNumber:
  "1": one
