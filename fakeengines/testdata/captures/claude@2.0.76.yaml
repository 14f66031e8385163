# Rows of the real program's screen in tmux 3.6a.
- capture: ready.80x24
  settings: ["gates=none"]
  rows:
    - "\e[2m\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[2;38;5;244m\e[0m> \e[7m \e[0m"
    - "\e[2m\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
- capture: ready.50x20
  settings: ["gates=none"]
  rows:
    - "\e[2m\e[38;5;244m──────────────────────────────────────────────────"
    - "\e[2;38;5;244m\e[0m> \e[7m \e[0m"
    - "\e[2m\e[38;5;244m──────────────────────────────────────────────────"
- capture: busy.80x24
  settings: ["gates=none", "hang=on"]
  keys: ["\e[200~a\e[201~", "\r"]
  rows:
    - "\e[2m\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[2;38;5;244m\e[0m\e[38;5;246m> \e[7m\e[39m \e[0m"
    - "\e[2m\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
- capture: busy.50x20
  settings: ["gates=none", "hang=on"]
  keys: ["\e[200~a\e[201~", "\r"]
  rows:
    - "\e[2m\e[38;5;244m──────────────────────────────────────────────────"
    - "\e[2;38;5;244m\e[0m\e[38;5;246m> \e[7m\e[39m \e[0m"
    - "\e[2m\e[38;5;244m──────────────────────────────────────────────────"
- capture: trust.80x24
  settings: ["gates=trust"]
  cursor: [0, 4]
  rows:
    - " \e[38;5;153m❯\e[39m \e[38;5;246m1. \e[38;5;153mYes, proceed\e[39m"
    - "   \e[38;5;246m2. \e[39mNo, exit"
    - ""
    - " \e[38;5;246mEnter to confirm · Esc to cancel\e[39m"
- capture: trust.50x20
  settings: ["gates=trust"]
  cursor: [0, 4]
  rows:
    - " \e[38;5;153m❯\e[39m \e[38;5;246m1. \e[38;5;153mYes, proceed\e[39m"
    - "   \e[38;5;246m2. \e[39mNo, exit"
    - ""
    - " \e[38;5;246mEnter to confirm · Esc to cancel\e[39m"
- capture: bypass.80x24
  settings: ["gates=bypass"]
  cursor: [0, 5]
  rows:
    - "\e[38;5;211m│\e[39m \e[38;5;153m❯\e[39m \e[38;5;246m1. \e[38;5;153mNo, exit\e[39m                                                                \e[38;5;211m│"
    - "\e[38;5;211m│\e[39m   \e[38;5;246m2. \e[39mYes, I accept                                                           \e[38;5;211m│"
    - "\e[38;5;211m│\e[39m                                                                              \e[38;5;211m│"
    - "\e[38;5;211m╰──────────────────────────────────────────────────────────────────────────────╯"
    - "\e[38;5;211m\e[39m   \e[38;5;246mEnter to confirm · Esc to cancel\e[39m"
- capture: bypass.50x20
  settings: ["gates=bypass"]
  cursor: [0, 5]
  rows:
    - "\e[38;5;211m│\e[39m \e[38;5;153m❯\e[39m \e[38;5;246m1. \e[38;5;153mNo, exit\e[39m                                  \e[38;5;211m│"
    - "\e[38;5;211m│\e[39m   \e[38;5;246m2. \e[39mYes, I accept                             \e[38;5;211m│"
    - "\e[38;5;211m│\e[39m                                                \e[38;5;211m│"
    - "\e[38;5;211m╰────────────────────────────────────────────────╯"
    - "\e[38;5;211m\e[39m   \e[38;5;246mEnter to confirm · Esc to cancel\e[39m"
