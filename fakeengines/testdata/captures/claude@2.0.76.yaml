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
- capture: approval.80x24
  dir: /tmp/a/directory/that/takes/a/row/of/its/own
  settings: ["gates=none", "approval=touch demo.txt"]
  keys: ["\e[200~hi\e[201~", "\r"]
  rows:
    - "\e[39m \e[1m\e[38;5;153mBash command\e[0m"
    - ""
    - "   touch demo.txt"
    - "   \e[38;5;246mRun a command\e[39m"
    - ""
    - " Do you want to proceed?"
    - " \e[38;5;153m❯\e[39m \e[38;5;246m1. \e[38;5;153mYes\e[39m"
    - "   \e[38;5;246m2. \e[39mYes, and don't ask again for \e[1mtouch demo.txt\e[0m commands in"
- capture: approval-end.80x24
  settings: ["gates=none", "approval=touch demo.txt"]
  keys: ["\e[200~hi\e[201~", "\r"]
  rows:
    - "   \e[38;5;246m3. Type here to tell Claude what to do differently\e[39m"
    - ""
    - " \e[38;5;246mEsc to cancel\e[39m"
- capture: question.80x24
  settings: ["gates=none", "ask=Which colour?", "choices=Red,Blue"]
  keys: ["\e[200~hi\e[201~", "\r"]
  rows:
    - "\e[0m\e[38;5;16m\e[48;5;153m ☐ Question \e[39m\e[49m"
    - ""
    - "\e[1m\e[38;5;231mWhich colour?\e[0m"
    - ""
    - "\e[38;5;153m❯\e[39m \e[38;5;246m1.\e[39m \e[38;5;153mRed\e[39m"
    - "     \e[38;5;246mRed\e[39m"
    - "  \e[38;5;246m2.\e[39m Blue"
    - "     \e[38;5;246mBlue\e[39m"
    - "  \e[38;5;246m3. Type something."
    - ""
    - "\e[38;5;246mEnter to select · Tab/Arrow keys to navigate · Esc to cancel\e[39m"
