# Rows of the real program's screen in tmux 3.6a.
- capture: starting.80x24
  dir: /var/tmp/projects-1/demo
  settings: ["gates=none", "splash=5s"]
  top: 19
  cursor: [0, 1]
  rows:
    - "\e[2m────────────────────────────────────────────────────────────────────────────────"
    - "\e[2m\e[0;7m \e[0m"
    - "\e[2m────────────────────────────────────────────────────────────────────────────────"
- capture: draft.80x24
  dir: /var/tmp/projects-1/demo
  settings: ["gates=none"]
  keys: ["hello there"]
  top: 19
  cursor: [11, 1]
  rows:
    - "\e[2m────────────────────────────────────────────────────────────────────────────────"
    - "\e[2m\e[0mhello there\e[7m \e[0m"
    - "\e[2m────────────────────────────────────────────────────────────────────────────────"
- capture: draft-multiline.80x24
  dir: /var/tmp/projects-1/demo
  settings: ["gates=none"]
  keys: ["\e[200~one\ntwo\e[201~"]
  cursor: [3, 2]
  rows:
    - "\e[2m────────────────────────────────────────────────────────────────────────────────"
    - "\e[2m\e[0mone"
    - "two\e[7m \e[0m"
    - "\e[2m────────────────────────────────────────────────────────────────────────────────"
- capture: draft-paste.80x24
  dir: /var/tmp/projects-1/demo
  settings: ["gates=none"]
  keys: ["\e[200~x\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\n\e[201~"]
  cursor: [20, 1]
  rows:
    - "\e[2m────────────────────────────────────────────────────────────────────────────────"
    - "\e[2m\e[0m[paste #1 +41 lines]\e[7m \e[0m"
    - "\e[2m────────────────────────────────────────────────────────────────────────────────"
- capture: busy.80x24
  dir: /var/tmp/projects-1/demo
  settings: ["gates=none", "hang=on"]
  keys: ["\e[200~a\e[201~", "\r"]
  cursor: [0, 1]
  rows:
    - "\e[2m── ⠹\e[0m \e[2mWorking ───────────────────────────────────────────────────────────────────"
    - "\e[0m\e[2m\e[0;7m \e[0m"
    - "\e[2m────────────────────────────────────────────────────────────────────────────────"
- capture: interrupted.80x24
  dir: /var/tmp/projects-1/demo
  settings: ["gates=none", "hang=on"]
  keys: ["\e[200~a\e[201~", "\r", "\e"]
  rows:
    - " \e[38;5;1mOperation aborted\e[39m"
- capture: error-400.80x24
  dir: /var/tmp/projects-1/demo
  settings: ["gates=none", "error=400"]
  keys: ["\e[200~a\e[201~", "\r"]
  rows:
    - " \e[2mIf this looks like a pi bug, use /bug to send a report to the developers.\e[0m"
