# Rows of the real program's screen in tmux 3.6a.
- capture: ready.80x24
  dir: /tmp/u/demo
  settings: ["gates=none"]
  cursor: [5, 1]
  rows:
    - " \e[38;2;90;90;90m╭────────────────────────────────────────────────────────────────────────────╮\e[39m"
    - " \e[38;2;90;90;90m│\e[39m > \e[7m \e[0m                                                                        \e[38;2;90;90;90m│\e[39m"
    - " \e[38;2;90;90;90m╰────────────────────────────────────────────────────────────────────────────╯\e[39m"
    - " \e[38;2;224;224;224mmock-model thinking\e[39m  \e[38;2;136;136;136m/tmp/u/demo\e[39m                                \e[38;2;107;107;107mctrl+c: cancel\e[39m"
    - "                                                           \e[38;2;224;224;224mcontext: 0% (0/256k)\e[39m"
- capture: ready.50x20
  dir: /tmp/u/demo
  settings: ["gates=none"]
  cursor: [5, 1]
  rows:
    - " \e[38;2;90;90;90m╭──────────────────────────────────────────────╮\e[39m"
    - " \e[38;2;90;90;90m│\e[39m > \e[7m \e[0m                                          \e[38;2;90;90;90m│\e[39m"
    - " \e[38;2;90;90;90m╰──────────────────────────────────────────────╯\e[39m"
    - " \e[38;2;224;224;224mmock-model thinking\e[39m  \e[38;2;136;136;136m/tmp/u/demo\e[39m  \e[38;2;107;107;107mctrl+c: cancel\e[39m"
    - "                             \e[38;2;224;224;224mcontext: 0% (0/256k)\e[39m"
- capture: draft-multiline.80x24
  dir: /tmp/u/demo
  settings: ["gates=none"]
  keys: ["\e[200~one\ntwo\nthree\e[201~"]
  cursor: [10, 3]
  rows:
    - " \e[38;2;90;90;90m╭────────────────────────────────────────────────────────────────────────────╮\e[39m"
    - " \e[38;2;90;90;90m│\e[39m > one                                                                      \e[38;2;90;90;90m│\e[39m"
    - " \e[38;2;90;90;90m│\e[39m   two                                                                      \e[38;2;90;90;90m│\e[39m"
    - " \e[38;2;90;90;90m│\e[39m   three\e[7m \e[0m                                                                   \e[38;2;90;90;90m│\e[39m"
    - " \e[38;2;90;90;90m╰────────────────────────────────────────────────────────────────────────────╯\e[39m"
    - " \e[38;2;224;224;224mmock-model thinking\e[39m  \e[38;2;136;136;136m/tmp/u/demo\e[39m"
    - "                                                           \e[38;2;224;224;224mcontext: 0% (0/256k)\e[39m"
- capture: draft-paste.80x24
  dir: /tmp/u/demo
  settings: ["gates=none"]
  keys: ["\e[200~0\n1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n13\n14\n15\n16\n17\n18\n19\n20\n21\n22\n23\n24\n25\n26\n27\n28\n29\n30\n31\n32\n33\n34\n35\n36\n37\n38\n39\e[201~"]
  cursor: [25, 1]
  rows:
    - " \e[38;2;90;90;90m╭────────────────────────────────────────────────────────────────────────────╮\e[39m"
    - " \e[38;2;90;90;90m│\e[39m > [paste #1 +40 lines]\e[7m \e[0m                                                    \e[38;2;90;90;90m│\e[39m"
    - " \e[38;2;90;90;90m╰────────────────────────────────────────────────────────────────────────────╯\e[39m"
    - " \e[38;2;224;224;224mmock-model thinking\e[39m  \e[38;2;136;136;136m/tmp/u/demo\e[39m"
    - "                                                           \e[38;2;224;224;224mcontext: 0% (0/256k)\e[39m"
- capture: finished.80x24
  dir: /tmp/u/demo
  settings: ["gates=none"]
  keys: ["\e[200~a\e[201~", "\r"]
  cursor: [5, 1]
  rows:
    - " \e[38;2;90;90;90m╭────────────────────────────────────────────────────────────────────────────╮\e[39m"
    - " \e[38;2;90;90;90m│\e[39m > \e[7m \e[0m                                                                        \e[38;2;90;90;90m│\e[39m"
    - " \e[38;2;90;90;90m╰────────────────────────────────────────────────────────────────────────────╯\e[39m"
    - " \e[38;2;224;224;224mmock-model thinking\e[39m  \e[38;2;136;136;136m/tmp/u/demo\e[39m"
    - "                                                          \e[38;2;224;224;224mcontext: 1% (14/256k)\e[39m"
- capture: busy-queued.80x24
  dir: /tmp/u/demo
  settings: ["gates=none", "hang=on"]
  keys: ["\e[200~a\e[201~", "\r", "\e[200~queued follow-up OKAY\e[201~", "\r"]
  cursor: [5, 4]
  rows:
    - " \e[38;2;90;90;90m──────────────────────────────────────────────────────────────────────────────\e[39m"
    - " \e[38;2;91;192;190m  ❯ queued follow-up OKAY\e[39m"
    - " \e[38;2;136;136;136m  ↑ to edit · ctrl-s to steer immediately\e[39m"
    - " \e[38;2;90;90;90m╭────────────────────────────────────────────────────────────────────────────╮\e[39m"
    - " \e[38;2;90;90;90m│\e[39m > \e[7m \e[0m                                                                        \e[38;2;90;90;90m│\e[39m"
    - " \e[38;2;90;90;90m╰────────────────────────────────────────────────────────────────────────────╯\e[39m"
    - " \e[38;2;224;224;224mmock-model thinking\e[39m  \e[38;2;136;136;136m/tmp/u/demo\e[39m"
    - "                                                          \e[38;2;224;224;224mcontext: 1% (14/256k)\e[39m"
- capture: gate-trust.80x24
  dir: /tmp/u/demo
  settings: ["gates=trust"]
  cursor: [79, 6]
  rows:
    - " \e[38;2;79;168;255m  ❯ \e[1mTrust this folder\e[0m"
    - "     \e[38;2;107;107;107mEnable project MCP servers. Remembered for this folder.\e[39m"
    - ""
    - " \e[38;2;136;136;136m    \e[38;2;224;224;224mDon't trust\e[39m"
    - "     \e[38;2;107;107;107mExit Kimi Code. Asked again next launch.\e[39m"
    - ""
    - " \e[38;2;79;168;255m──────────────────────────────────────────────────────────────────────────────\e[39m"
- capture: approval.80x24
  dir: /tmp/u/demo
  settings: ["gates=none", "approval=touch demo.txt"]
  keys: ["\e[200~a\e[201~", "\r"]
  rows:
    - "   \e[1m\e[38;2;91;192;190m▶\e[0m \e[1m\e[38;2;91;192;190m1. Approve once"
    - "\e[1;38;2;91;192;190m\e[0m   \e[38;2;245;245;245m  2. Approve for this session\e[39m"
    - "   \e[38;2;245;245;245m  3. Reject\e[39m"
    - "   \e[38;2;245;245;245m  4. Reject with feedback\e[39m"
    - ""
    - "   \e[38;2;136;136;136m↑/↓ select · 1/2/3/4 choose · ↵ confirm\e[39m"
    - " \e[38;2;232;168;56m──────────────────────────────────────────────────────────────────────────────\e[39m"
- capture: approval.50x20
  dir: /tmp/u/demo
  settings: ["gates=none", "approval=touch demo.txt"]
  keys: ["\e[200~a\e[201~", "\r"]
  rows:
    - "   \e[1m\e[38;2;91;192;190m▶\e[0m \e[1m\e[38;2;91;192;190m1. Approve once\e[0m"
    - "   \e[38;2;245;245;245m  2. Approve for this session\e[39m"
    - "   \e[38;2;245;245;245m  3. Reject\e[39m"
    - "   \e[38;2;245;245;245m  4. Reject with feedback\e[39m"
    - ""
    - "   \e[38;2;136;136;136m↑/↓ select · 1/2/3/4 choose · ↵ confirm\e[39m"
    - " \e[38;2;232;168;56m────────────────────────────────────────────────\e[39m"
