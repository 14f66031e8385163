# Rows of the real program's screen in tmux 3.6a.
- capture: ready.80x24
  dir: /tmp/u/demo
  settings: ["gates=none"]
  args: ["tui", "--local"]
  cursor: [0, 3]
  rows:
    - " \e[38;2;123;127;135mlocal ready | idle\e[39m"
    - " \e[38;2;123;127;135magent main | session main | mock-model | deliver:off | tokens ?/128k\e[39m"
    - "\e[38;2;60;65;75m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;2;60;65;75m\e[7m\e[39m \e[0m"
    - "\e[38;2;60;65;75m────────────────────────────────────────────────────────────────────────────────"
- capture: ready.50x20
  dir: /tmp/u/demo
  settings: ["gates=none"]
  args: ["tui", "--local"]
  cursor: [0, 4]
  rows:
    - " \e[38;2;123;127;135mlocal ready | idle\e[39m"
    - " \e[38;2;123;127;135magent main | session main | mock-model |"
    - "\e[38;2;123;127;135m\e[39m \e[38;2;123;127;135mdeliver:off | tokens ?/128k\e[39m"
    - "\e[38;2;60;65;75m──────────────────────────────────────────────────"
    - "\e[38;2;60;65;75m\e[7m\e[39m \e[0m"
    - "\e[38;2;60;65;75m──────────────────────────────────────────────────"
- capture: draft.80x24
  dir: /tmp/u/demo
  settings: ["gates=none"]
  args: ["tui", "--local"]
  keys: ["\e[200~a\e[201~", "\r", "\e[200~fix the failing test\e[201~"]
  cursor: [20, 3]
  rows:
    - " \e[38;2;123;127;135mlocal ready | idle\e[39m"
    - " \e[38;2;123;127;135magent main | session main | mock-model | deliver:off | tokens 10/128k (0%)\e[39m"
    - "\e[38;2;60;65;75m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;2;60;65;75m\e[39mfix the failing test\e[7m \e[0m"
    - "\e[38;2;60;65;75m────────────────────────────────────────────────────────────────────────────────"
- capture: draft-paste.80x24
  dir: /tmp/u/demo
  settings: ["gates=none"]
  args: ["tui", "--local"]
  keys: ["\e[200~a\e[201~", "\r", "\e[200~0\n1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n13\n14\n15\n16\n17\n18\n19\n20\n21\n22\n23\n24\n25\n26\n27\n28\n29\n30\n31\n32\n33\n34\n35\n36\n37\n38\n39\e[201~"]
  cursor: [20, 3]
  rows:
    - " \e[38;2;123;127;135mlocal ready | idle\e[39m"
    - " \e[38;2;123;127;135magent main | session main | mock-model | deliver:off | tokens 10/128k (0%)\e[39m"
    - "\e[38;2;60;65;75m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;2;60;65;75m\e[39m[paste #1 +40 lines]\e[7m \e[0m"
    - "\e[38;2;60;65;75m────────────────────────────────────────────────────────────────────────────────"
- capture: interrupted.80x24
  dir: /tmp/u/demo
  settings: ["gates=none", "hang=on"]
  args: ["tui", "--local"]
  keys: ["\e[200~a\e[201~", "\r", "\e"]
  cursor: [0, 4]
  rows:
    - "\e[48;2;43;47;54m\e[49m \e[38;2;155;163;178mrun aborted\e[39m"
    - " \e[38;2;123;127;135mlocal ready | aborted\e[39m"
    - " \e[38;2;123;127;135magent main | session main | mock-model | deliver:off | tokens 10/128k (0%)\e[39m"
    - "\e[38;2;60;65;75m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;2;60;65;75m\e[7m\e[39m \e[0m"
    - "\e[38;2;60;65;75m────────────────────────────────────────────────────────────────────────────────"
- capture: approval-local-shell.80x24
  dir: /tmp/u/demo
  settings: ["gates=none"]
  args: ["tui", "--local"]
  keys: ["\e[200~!ls\e[201~", "\r"]
  cursor: [10, 0]
  rows:
    - "\e[48;2;43;47;54m\e[38;2;242;166;90m\e[49msearch: \e[38;2;232;227;213m> \e[7m \e[0m\e[38;2;232;227;213m"
    - "\e[38;2;232;227;213m\e[39m"
    - "\e[1m\e[38;2;246;196;83m→ No\e[0m"
    - "  Yes"
- capture: approval-local-shell.50x20
  dir: /tmp/u/demo
  settings: ["gates=none"]
  args: ["tui", "--local"]
  keys: ["\e[200~!ls\e[201~", "\r"]
  cursor: [10, 0]
  rows:
    - "\e[38;2;242;166;90msearch: \e[38;2;232;227;213m> \e[7m \e[0m\e[38;2;232;227;213m"
    - "\e[38;2;232;227;213m\e[39m"
    - "\e[1m\e[38;2;246;196;83m→ No\e[0m"
    - "  Yes"
