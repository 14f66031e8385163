# Rows of the real program's screen in tmux 3.6a.
- capture: gate-trust.80x24
  dir: /var/tmp/projects-1/demo
  top: 16
  rows:
    - "\e[0m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m│\e[39m Do you trust the files in this folder?                                       \e[90m│"
    - "\e[0m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m│\e[39m                                                                              \e[90m│"
    - "\e[0m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m│\e[39m \e[97m\e[44m❯ 1. Yes\e[39m                                                                    \e[49m \e[90m│"
    - "\e[0m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[97m\e[44m\e[39m\e[49m\e[90m│\e[39m   2. Yes, and remember this folder for future sessions                       \e[90m│"
    - "\e[0m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[97m\e[44m\e[39m\e[49m\e[90m\e[39m\e[90m│\e[39m   3. No (Esc)                                                                \e[90m│"
    - "\e[0m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[97m\e[44m\e[39m\e[49m\e[90m\e[39m\e[90m\e[39m\e[90m│\e[39m                                                                              \e[90m│"
    - "\e[0m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[97m\e[44m\e[39m\e[49m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m│\e[39m \e[1m↑/↓\e[0m to navigate · \e[1menter\e[0m to select · \e[1mesc\e[0m to cancel                            \e[90m│"
    - "\e[0m\e[90m╰──────────────────────────────────────────────────────────────────────────────╯"
- capture: ready.80x24
  dir: /var/tmp/projects-1/demo
  settings: ["gates=none"]
  cursor: [2, 1]
  rows:
    - "\e[2m────────────────────────────────────────────────────────────────────────────────"
    - "\e[2m\e[0m❯"
    - "\e[2m────────────────────────────────────────────────────────────────────────────────"
    - "\e[2m\e[0m \e[1m←\e[0m open sidebar · Interactive · Manual Approval · \e[1m/\e[0m commands  claude-sonnet-4.5"
- capture: draft.80x24
  dir: /var/tmp/projects-1/demo
  settings: ["gates=none"]
  keys: ["hello there"]
  cursor: [13, 1]
  rows:
    - "\e[2m────────────────────────────────────────────────────────────────────────────────"
    - "\e[2m\e[0m❯ hello there"
    - "\e[2m────────────────────────────────────────────────────────────────────────────────"
    - "\e[2m\e[0m Interactive · Manual Approval · \e[1m@\e[0m files · \e[1m#\e[0m issues           claude-sonnet-4.5"
- capture: draft-multiline.80x24
  dir: /var/tmp/projects-1/demo
  settings: ["gates=none"]
  keys: ["\e[200~one\ntwo\e[201~"]
  cursor: [5, 2]
  rows:
    - "\e[2m────────────────────────────────────────────────────────────────────────────────"
    - "\e[2m\e[0m❯ one"
    - "  two"
    - "\e[2m────────────────────────────────────────────────────────────────────────────────"
- capture: draft-paste.80x24
  dir: /var/tmp/projects-1/demo
  settings: ["gates=none"]
  keys: ["\e[200~x\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\e[201~"]
  cursor: [23, 1]
  rows:
    - "\e[2m────────────────────────────────────────────────────────────────────────────────"
    - "\e[2m\e[0m❯ [Paste #1 - 40 lines]"
    - "\e[2m────────────────────────────────────────────────────────────────────────────────"
- capture: ctrl-c-once.80x24
  dir: /var/tmp/projects-1/demo
  settings: ["gates=none"]
  keys: ["x", "\x03"]
  cursor: [2, 1]
  rows:
    - "\e[2m────────────────────────────────────────────────────────────────────────────────"
    - "\e[2m\e[0m❯"
    - "\e[2m────────────────────────────────────────────────────────────────────────────────"
    - "\e[2m\e[0m \e[1mctrl+c\e[0m again to exit                                         claude-sonnet-4.5"
- capture: busy-queued.80x24
  dir: /var/tmp/projects-1/demo
  settings: ["gates=none", "hang=on"]
  keys: ["\e[200~a\e[201~", "\r", "\e[200~next\e[201~", "\x11"]
  rows:
    - "\e[0m\e[37m\e[39m\e[37m\e[39m\e[37m\e[39m\e[34m\e[39m\e[37m\e[39m\e[37m\e[39m\e[34m\e[39m\e[37m\e[39m\e[37m\e[39m\e[37m\e[39m\e[37m\e[39m\e[34m\e[39m\e[37m\e[39m\e[37m\e[39m\e[37m\e[39m\e[37m\e[39mQueued (1)"
    - " └ next"
- capture: approval.80x24
  dir: /var/tmp/projects-1/demo
  settings: ["gates=none", "approval=touch built; echo out"]
  keys: ["\e[200~a\e[201~", "\r"]
  rows:
    - "\e[0m\e[37m\e[39m\e[37m\e[39m\e[37m\e[90m│\e[39m \e[1mRun a command\e[0m                                                                \e[90m│"
    - "\e[0m\e[90m│\e[39m \e[90m────────────────────────────────────────────────────────────────────────────\e[39m \e[90m│"
    - "\e[0m\e[90m\e[39m\e[90m\e[39m\e[90m│\e[39m \e[90m╭──────────────────────────────────────────────────────────────────────────╮\e[39m \e[90m│"
    - "\e[0m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m│\e[39m \e[90m│\e[39m touch built; echo out                                                    \e[90m│\e[39m \e[90m│"
    - "\e[0m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m│\e[39m \e[90m╰──────────────────────────────────────────────────────────────────────────╯\e[39m \e[90m│"
    - "\e[0m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m│\e[39m                                                                              \e[90m│"
    - "\e[0m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m│\e[39m Do you want to run this command?                                             \e[90m│"
    - "\e[0m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m│\e[39m                                                                              \e[90m│"
    - "\e[0m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m│\e[39m \e[97m\e[44m❯\e[39m \e[97m1. Yes\e[39m                                                                    \e[49m \e[90m│"
    - "\e[0m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[97m\e[44m\e[39m\e[97m\e[39m\e[49m\e[90m│\e[39m   2. Yes, and don't ask again for `touch` in this repo                       \e[90m│"
    - "\e[0m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[97m\e[44m\e[39m\e[97m\e[39m\e[49m\e[90m\e[39m\e[90m│\e[39m   (/var/tmp/projects-1/demo)                                                 \e[90m│"
    - "\e[0m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[97m\e[44m\e[39m\e[97m\e[39m\e[49m\e[90m\e[39m\e[90m\e[39m\e[90m│\e[39m   3. No, and tell Copilot what to do differently (Esc to stop)               \e[90m│"
    - "\e[0m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[97m\e[44m\e[39m\e[97m\e[39m\e[49m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m│\e[39m                                                                              \e[90m│"
    - "\e[0m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[97m\e[44m\e[39m\e[97m\e[39m\e[49m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m\e[39m\e[90m│\e[39m \e[1m↑/↓\e[0m to navigate · \e[1menter\e[0m to select · \e[1mesc\e[0m to cancel                            \e[90m│"
    - "\e[0m\e[90m╰──────────────────────────────────────────────────────────────────────────────╯"
- capture: draft-shell-mode.80x24
  dir: /var/tmp/projects-1/demo
  settings: ["gates=none"]
  keys: ["!echo hi"]
  cursor: [9, 1]
  rows:
    - "\e[33m────────────────────────────────────────────────────────────────────────────────"
    - "\e[33m! \e[39mecho hi"
    - "\e[33m────────────────────────────────────────────────────────────────────────────────"
