# Rows of the real program's screen in tmux 3.6a.
- capture: ready.80x24
  settings: ["gates=none"]
  top: 19
  cursor: [2, 1]
  rows:
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[1m\e[39m›\e[0m \e[2mAsk Codex to do anything\e[0m"
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m  \e[38;5;223mGPT-6.3-Astra default\e[39m · \e[38;5;151m/tmp/w/demo\e[39m"
    - "  \e[1m←\e[0m for agents · \e[1m?\e[0m for shortcuts                       ⚠ \e[38;5;179m1 warning\e[39m · \e[1mf2\e[0m to view"
- capture: ready.50x20
  settings: ["gates=none"]
  top: 15
  cursor: [2, 1]
  rows:
    - "\e[38;5;244m──────────────────────────────────────────────────"
    - "\e[38;5;244m\e[1m\e[39m›\e[0m \e[2mAsk Codex to do anything\e[0m"
    - "\e[38;5;244m──────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m  \e[38;5;223mGPT-6.3-Astra default\e[39m · \e[38;5;151m/tmp/w/demo\e[39m"
    - "  \e[1m←\e[0m for agents           ⚠ \e[38;5;179m1 warning\e[39m · \e[1mf2\e[0m to view"
- capture: ready-bypass.80x24
  settings: ["gates=none"]
  args: ["--yolo"]
  top: 19
  cursor: [2, 1]
  rows:
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[1m\e[39m›\e[0m \e[2mAsk Codex to do anything\e[0m"
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m  \e[38;5;223mGPT-6.3-Astra default\e[39m · \e[38;5;151m/tmp/w/demo\e[39m"
    - "  \e[1m←\e[0m for agents · \e[1m?\e[0m for shortcuts                       ⚠ \e[38;5;179m1 warning\e[39m · \e[1mf2\e[0m to view"
- capture: draft.80x24
  settings: ["gates=none"]
  keys: ["\e[200~fix the failing test\e[201~"]
  top: 19
  cursor: [22, 1]
  rows:
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[1m\e[39m›\e[0m fix the failing test"
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m  \e[38;5;223mGPT-6.3-Astra default\e[39m · \e[38;5;151m/tmp/w/demo\e[39m"
    - "                                                       ⚠ \e[38;5;179m1 warning\e[39m · \e[1mf2\e[0m to view"
- capture: draft-multiline.80x24
  settings: ["gates=none"]
  keys: ["\e[200~first line\nsecond line\e[201~"]
  top: 18
  cursor: [13, 2]
  rows:
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[1m\e[39m›\e[0m first line"
    - "  second line"
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m  \e[38;5;223mGPT-6.3-Astra default\e[39m · \e[38;5;151m/tmp/w/demo\e[39m"
    - "                                                       ⚠ \e[38;5;179m1 warning\e[39m · \e[1mf2\e[0m to view"
- capture: paste-collapsed.80x24
  settings: ["gates=none"]
  keys: ["\e[200~xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx\e[201~"]
  top: 19
  cursor: [29, 1]
  rows:
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[1m\e[39m›\e[0m \e[38;5;6m[Pasted Content 2389 chars]\e[39m"
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m  \e[38;5;223mGPT-6.3-Astra default\e[39m · \e[38;5;151m/tmp/w/demo\e[39m"
    - "                                                       ⚠ \e[38;5;179m1 warning\e[39m · \e[1mf2\e[0m to view"
- capture: starting.80x24
  settings: ["splash=1h"]
  top: 20
  cursor: [2, 1]
  rows:
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[1m\e[39m›\e[0m \e[2mAsk Codex to do anything\e[0m"
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m  \e[1m?\e[0m for shortcuts"
- capture: starting-typed.80x24
  settings: ["splash=1h"]
  keys: ["\e[200~early one\nearly two\e[201~", "\r"]
  top: 19
  cursor: [11, 2]
  rows:
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[1m\e[39m›\e[0m early one"
    - "  early two"
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m  \e[1mWaiting for startup\e[0m  · \e[1mesc\e[0m cancel"
- capture: busy.80x24
  settings: ["gates=none", "hang=on"]
  keys: ["\e[200~a\e[201~", "\r", "", "", "", "", ""]
  cursor: [2, 3]
  rows:
    - "• \e[2mWorking\e[0m \e[2m(1s • \e[0;1mesc\e[0;2m to interrupt)\e[0m"
    - ""
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[1m\e[39m›\e[0m \e[2mAsk Codex to do anything\e[0m"
- capture: busy-queued.80x24
  settings: ["gates=none", "hang=on"]
  keys: ["\e[200~a\e[201~", "\r", "\e[200~and then this\e[201~", "\t"]
  cursor: [2, 5]
  rows:
    - "\e[2m• \e[0mQueued follow-up inputs"
    - "\e[2m  ↳ \e[3mand then this\e[0m"
    - "    \e[1mshift+←\e[0;2m edit last queued message\e[0m"
    - ""
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[1m\e[39m›\e[0m \e[2mAsk Codex to do anything\e[0m"
- capture: trust.80x24
  settings: ["gates=trust"]
  top: 9
  rows:
    - "\e[1;7m› 1. Trust and continue"
    - "\e[1;7m\e[0m  2. Back to Agent Command Center"
    - ""
    - "  \e[1menter\e[0;2m continue · \e[0;1mesc\e[0;2m back · \e[0;1m^c\e[0;2m quit\e[0m"
- capture: trust.50x20
  settings: ["gates=trust"]
  top: 11
  rows:
    - "\e[1;7m› 1. Trust and continue"
    - "\e[1;7m\e[0m  2. Back to Agent Command Center"
    - ""
    - "  \e[1menter\e[0;2m continue · \e[0;1mesc\e[0;2m back · \e[0;1m^c\e[0;2m quit\e[0m"
- capture: update.80x24
  settings: ["gates=update"]
  top: 1
  rows:
    - "  \e[1mUpdate available\e[0;2m · 0.177.3 → 9.9.9\e[0m"
    - "  \e[2mRelease notes: \e[4mhttps://github.com/openai/codex/releases/latest\e[0m"
    - ""
    - "\e[1;7m› 1. Update now (runs `npm install -g @openai/codex`)"
    - "\e[1;7m\e[0m  2. Skip"
    - "  3. Skip until next version"
    - ""
    - "  \e[1menter\e[0;2m continue · \e[0;1mesc\e[0;2m skip\e[0m"
- capture: update.50x20
  settings: ["gates=update"]
  rows:
    - "\e[1;7m\e[0m  2. Skip"
    - "  3. Skip until next version"
    - ""
    - "  \e[1menter\e[0;2m continue · \e[0;1mesc\e[0;2m skip\e[0m"
- capture: update-moved.80x24
  settings: ["gates=update"]
  keys: ["\e[B"]
  top: 4
  rows:
    - "  1. Update now (runs `npm install -g @openai/codex`)"
    - "\e[1;7m› 2. Skip"
    - "\e[1;7m\e[0m  3. Skip until next version"
    - ""
    - "  \e[1menter\e[0;2m continue · \e[0;1mesc\e[0;2m skip\e[0m"
- capture: hooks.80x24
  settings: ["gates=hooks"]
  rows:
    - "\e[1;7m› 1. Review hooks"
    - "\e[1;7m\e[0m  2. Trust all and continue"
    - "  3. Continue without trusting (hooks won't run)"
    - ""
    - "  \e[1menter\e[0;2m confirm · \e[0;1mesc\e[0;2m skip"
- capture: hooks.50x20
  settings: ["gates=hooks"]
  rows:
    - "\e[1;7m› 1. Review hooks"
    - "\e[1;7m\e[0m  2. Trust all and continue"
    - "  3. Continue without trusting (hooks won't run)"
    - ""
    - "  \e[1menter\e[0;2m confirm · \e[0;1mesc\e[0;2m skip"
- capture: model-migration.80x24
  settings: ["gates=model-migration"]
  rows:
    - "\e[1;7m› 1. Try new model"
    - "\e[1;7m\e[0m  2. Use existing model"
    - ""
    - "  \e[1menter/esc\e[0;2m confirm · \e[0;1m^c\e[0;2m quit\e[0m"
- capture: model-migration.50x20
  settings: ["gates=model-migration"]
  rows:
    - "\e[1;7m› 1. Try new model"
    - "\e[1;7m\e[0m  2. Use existing model"
    - ""
    - "  \e[1menter/esc\e[0;2m confirm · \e[0;1m^c\e[0;2m quit\e[0m"
- capture: login.80x24
  settings: ["gates=login"]
  rows:
    - "\e[2m\e[38;5;6m> 1. \e[0m\e[38;5;6mSign in with ChatGPT\e[39m"
    - "\e[2m\e[38;5;6m     Usage included with Plus, Pro, Business, and Enterprise plans\e[0m"
    - ""
    - "  2. Sign in with Device Code"
    - "\e[2m     Sign in from another device with a one-time code\e[0m"
    - ""
    - "  3. Sign in another way"
    - "\e[2m     Use an OpenAI API key\e[0m"
    - ""
    - "\e[2m  Press \e[0;1menter\e[0;2m to continue\e[0m"
- capture: approval.80x24
  settings: ["gates=none", "approval=touch demo.txt"]
  keys: ["\e[200~a\e[201~", "\r"]
  top: 16
  rows:
    - "  $ \e[38;2;137;180;250mtouch\e[38;2;205;214;244m demo.txt\e[39m"
    - ""
    - ""
    - "\e[1;7m› 1. Yes, proceed (y)"
    - "\e[1;7m\e[0m  2. Yes, and don't ask again for commands that start with `touch demo.txt` (\e[1mp\e[0m)"
    - "  3. No, and tell Codex what to do differently (\e[1mesc\e[0m)"
    - ""
    - "  \e[2mPress \e[0;1menter\e[0;2m to confirm or \e[0;1mesc\e[0;2m to cancel"
- capture: approval.50x20
  settings: ["gates=none", "approval=touch demo.txt"]
  keys: ["\e[200~a\e[201~", "\r"]
  top: 10
  rows:
    - "  $ \e[38;2;137;180;250mtouch\e[38;2;205;214;244m demo.txt\e[39m"
    - ""
    - ""
    - "\e[1;7m› 1. Yes, proceed (y)"
    - "\e[1;7m\e[0m  2. Yes, and don't ask again for commands that"
    - "     start with `touch demo.txt` (\e[1mp\e[0m)"
    - "  3. No, and tell Codex what to do differently"
    - "     (\e[1mesc\e[0m)"
    - ""
    - "  \e[2mPress \e[0;1menter\e[0;2m to confirm or \e[0;1mesc\e[0;2m to cancel"
- capture: command-center.80x24
  settings: ["gates=trust"]
  keys: ["2"]
  top: 0
  rows:
    - "  \e[1mAgent command center\e[0;2m  Group: Project  g\e[0m"
    - "  \e[1;4m All 0 \e[0m \e[2m Needs you 0 \e[0m \e[2m Working 0 \e[0m \e[2m Ready 0 \e[0m \e[2m Inactive 0 \e[0m"
    - "  \e[2m────────────────────────────────────────────────────────────────────────────\e[0m"
    - "  \e[2mNo tasks yet\e[0m"
    - ""
    - ""
    - ""
    - ""
    - ""
    - ""
    - ""
    - ""
    - ""
    - ""
    - ""
    - ""
    - ""
    - ""
    - ""
    - ""
    - ""
    - ""
    - ""
    - "  \e[1m?\e[0m help · \e[1m↑/↓\e[0m move · \e[1menter\e[0m open · \e[1mn\e[0m new"
