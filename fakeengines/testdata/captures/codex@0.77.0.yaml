# Rows of the real program's screen in tmux 3.6a.
- capture: ready.80x24
  settings: ["gates=none"]
  cursor: [2, 0]
  rows:
    - "\e[1m›\e[0m \e[2mFind and fix a bug in @filename\e[0m"
    - ""
    - "  \e[2m100% context left · ? for shortcuts\e[0m"
- capture: trust.80x24
  settings: ["gates=trust"]
  cursor: [25, 3]
  rows:
    - "\e[38;5;6m› 1. Yes, allow Codex to work in this folder without asking for approval\e[39m"
    - "  2. No, ask me to approve edits and commands"
    - ""
    - "  \e[2mPress enter to continue\e[0m"
- capture: trust.50x20
  settings: ["gates=trust"]
  cursor: [25, 4]
  rows:
    - "\e[38;5;6m› 1. Yes, allow Codex to work in this folder\e[39m"
    - "     \e[38;5;6mwithout asking for approval\e[39m"
    - "  2. No, ask me to approve edits and commands"
    - ""
    - "  \e[2mPress enter to continue\e[0m"
- capture: update.80x24
  settings: ["gates=update"]
  cursor: [25, 4]
  rows:
    - "\e[38;5;6m› 1. Update now (runs `npm install -g @openai/codex`)\e[39m"
    - "  2. Skip"
    - "  3. Skip until next version"
    - ""
    - "  \e[2mPress enter to continue\e[0m"
- capture: approval.80x24
  settings: ["gates=none", "approval=touch demo.txt"]
  keys: ["\e[200~hi\e[201~", "\r"]
  rows:
    - "\e[1m\e[38;5;6m› 1. Yes, proceed (y)\e[0m"
    - "  2. Yes, and don't ask again for commands that start with `touch demo.txt`"
    - "     (\e[2mp\e[0m)"
    - "  3. No, and tell Codex what to do differently (\e[2mesc\e[0m)"
    - ""
