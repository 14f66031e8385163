# Rows of the real program's screen in tmux 3.6a.
- capture: ready.80x24
  settings: ["gates=none"]
  args: ["--permission-mode", "default"]
  top: 20
  cursor: [2, 1]
  rows:
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m❯ \e[7m \e[0m"
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m  \e[38;5;248m⏸ manual mode on · ? for shortcuts · ← for agents\e[39m"
- capture: ready.50x20
  settings: ["gates=none"]
  args: ["--permission-mode", "default"]
  top: 16
  cursor: [2, 1]
  rows:
    - "\e[38;5;244m──────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m❯ \e[7m \e[0m"
    - "\e[38;5;244m──────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m  \e[38;5;248m⏸ manual mode on · ? for shortcuts · ← for ag…\e[39m"
- capture: ready-auto-mode.80x24
  settings: ["gates=none"]
  top: 20
  cursor: [2, 1]
  rows:
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m❯ \e[7m \e[0m"
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m  \e[38;5;220m⏵⏵ auto mode on\e[38;5;248m (shift+tab to cycle) · ← for agents\e[39m"
- capture: ready-bypass.80x24
  settings: ["gates=none"]
  args: ["--dangerously-skip-permissions"]
  top: 20
  cursor: [2, 1]
  rows:
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m❯ \e[7m \e[0m"
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m  \e[38;5;211m⏵⏵ bypass permissions on\e[38;5;248m (shift+tab to cycle) · ← for agents\e[39m"
- capture: draft.80x24
  settings: ["gates=none"]
  args: ["--permission-mode", "default"]
  keys: ["fix the failing test"]
  top: 20
  cursor: [22, 1]
  rows:
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m❯ fix the failing test\e[7m \e[0m"
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m  \e[38;5;248m⏸ manual mode on\e[39m"
- capture: draft-multiline.80x24
  settings: ["gates=none"]
  args: ["--permission-mode", "default"]
  keys: ["\e[200~first line\nsecond line\e[201~"]
  top: 19
  cursor: [13, 2]
  rows:
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m❯ first line"
    - "  second line\e[7m \e[0m"
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m  \e[38;5;248m⏸ manual mode on\e[39m"
- capture: paste-collapsed.80x24
  settings: ["gates=none"]
  args: ["--permission-mode", "default"]
  keys: ["\e[200~0\n1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n13\n14\n15\n16\n17\n18\n19\n20\n21\n22\n23\n24\n25\n26\n27\n28\n29\n30\n31\n32\n33\n34\n35\n36\n37\n38\n39\n40\n41\n42\n43\n44\n45\n46\n47\n48\n49\n50\n51\n52\n53\n54\n55\n56\n57\n58\n59\e[201~"]
  top: 20
  cursor: [28, 1]
  rows:
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m❯ [Pasted text #1 +59 lines]\e[7m \e[0m"
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m  \e[38;5;248mpaste again to expand\e[39m"
- capture: busy.50x20
  settings: ["gates=none", "hang=on"]
  args: ["--permission-mode", "default"]
  keys: ["\e[200~a\e[201~", "\r"]
  top: 16
  cursor: [2, 1]
  rows:
    - "\e[38;5;244m──────────────────────────────────────────────────"
    - "\e[38;5;244m\e[38;5;248m❯ \e[7m\e[39m \e[0m"
    - "\e[38;5;244m──────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m  \e[38;5;248m⏸ manual mode on · esc to interrupt · ← for a…\e[39m"
- capture: busy.80x24
  settings: ["gates=none", "on=HANG", "hang=on"]
  args: ["--permission-mode", "default"]
  keys: ["\e[200~a\e[201~", "\r", "\e[200~HANG\e[201~", "\r"]
  top: 20
  cursor: [2, 1]
  rows:
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[38;5;248m❯ \e[7m\e[39m \e[0m"
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m  \e[38;5;248m⏸ manual mode on · esc to interrupt\e[39m"
- capture: busy-draft.80x24
  settings: ["gates=none", "on=HANG", "hang=on"]
  args: ["--permission-mode", "default"]
  keys: ["\e[200~a\e[201~", "\r", "\e[200~HANG\e[201~", "\r", "and then this"]
  top: 20
  cursor: [15, 1]
  rows:
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[38;5;248m❯ \e[39mand then this\e[7m \e[0m"
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m  \e[38;5;248m⏸ manual mode on\e[39m"
- capture: busy-queued.80x24
  settings: ["gates=none", "on=HANG", "hang=on"]
  args: ["--permission-mode", "default"]
  keys: ["\e[200~a\e[201~", "\r", "\e[200~HANG\e[201~", "\r", "\e[200~b\e[201~", "\r"]
  top: 20
  cursor: [2, 1]
  rows:
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[38;5;248m❯ \e[7m\e[39mP\e[0;2mress up to edit queued messages\e[0m"
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m  \e[38;5;248m⏸ manual mode on · esc to interrupt\e[39m"
- capture: finished.80x24
  settings: ["gates=none"]
  args: ["--permission-mode", "default"]
  keys: ["\e[200~a\e[201~", "\r", "\e[200~b\e[201~", "\r"]
  top: 20
  cursor: [2, 1]
  rows:
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m❯ \e[7m \e[0m"
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m  \e[38;5;248m⏸ manual mode on · ? for shortcuts\e[39m"
- capture: ctrl-c-once.80x24
  settings: ["gates=none"]
  args: ["--permission-mode", "default"]
  keys: ["\u0003"]
  top: 20
  cursor: [2, 1]
  rows:
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m❯ \e[7m \e[0m"
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m  \e[38;5;248mctrl+c again to exit\e[39m"
- capture: ready-inline.80x24
  settings: ["gates=none", "fact=inline=yes"]
  args: ["--permission-mode", "default"]
  top: 5
  cursor: [2, 1]
  rows:
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m❯ \e[7m \e[0m"
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
- capture: ready-inline.50x20
  settings: ["gates=none", "fact=inline=yes"]
  args: ["--permission-mode", "default"]
  top: 5
  cursor: [2, 1]
  rows:
    - "\e[38;5;244m──────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m❯ \e[7m \e[0m"
    - "\e[38;5;244m──────────────────────────────────────────────────"
- capture: trust.80x24
  settings: ["gates=trust"]
  top: 9
  cursor: [1, 0]
  rows:
    - " \e[38;5;153m❯\e[39m \e[38;5;153mNo,\e[39m \e[38;5;153mexit\e[39m"
    - "   Yes, I trust this folder"
    - ""
    - " \e[38;5;248menter\e[39m \e[38;5;248mto\e[39m \e[38;5;248mconfirm\e[39m \e[38;5;248m·\e[39m \e[38;5;248mesc\e[39m \e[38;5;248mto\e[39m \e[38;5;248mcancel\e[39m"
- capture: trust.50x20
  settings: ["gates=trust"]
  top: 9
  cursor: [1, 0]
  rows:
    - " \e[38;5;153m❯\e[39m \e[38;5;153mNo,\e[39m \e[38;5;153mexit\e[39m"
    - "   Yes, I trust this folder"
    - ""
    - " \e[38;5;248menter\e[39m \e[38;5;248mto\e[39m \e[38;5;248mconfirm\e[39m \e[38;5;248m·\e[39m \e[38;5;248mesc\e[39m \e[38;5;248mto\e[39m \e[38;5;248mcancel\e[39m"
- capture: trust-moved.80x24
  settings: ["gates=trust"]
  keys: ["\e[B"]
  top: 9
  cursor: [1, 1]
  rows:
    - "   No, exit"
    - " \e[38;5;153m❯\e[39m \e[38;5;153mYes, I trust this folder\e[39m"
    - ""
    - " \e[38;5;248menter\e[39m \e[38;5;248mto\e[39m \e[38;5;248mconfirm\e[39m \e[38;5;248m·\e[39m \e[38;5;248mesc\e[39m \e[38;5;248mto\e[39m \e[38;5;248mcancel\e[39m"
- capture: bypass.80x24
  settings: ["gates=bypass"]
  cursor: [2, 0]
  rows:
    - "  \e[38;5;153m❯\e[39m \e[38;5;153mNo,\e[39m \e[38;5;153mexit\e[39m"
    - "    Yes, I accept"
    - ""
    - "  \e[38;5;248menter\e[39m \e[38;5;248mto\e[39m \e[38;5;248mconfirm\e[39m \e[38;5;248m·\e[39m \e[38;5;248mesc\e[39m \e[38;5;248mto\e[39m \e[38;5;248mcancel\e[39m"
- capture: bypass.50x20
  settings: ["gates=bypass"]
  cursor: [2, 0]
  rows:
    - "  \e[38;5;153m❯\e[39m \e[38;5;153mNo,\e[39m \e[38;5;153mexit"
    - "\e[38;5;153m\e[39m    Yes, I accept"
    - ""
    - "  \e[38;5;248menter\e[39m \e[38;5;248mto\e[39m \e[38;5;248mconfirm\e[39m \e[38;5;248m·\e[39m \e[38;5;248mesc\e[39m \e[38;5;248mto\e[39m \e[38;5;248mcancel\e[39m"
- capture: apikey.80x24
  settings: ["gates=apikey"]
  cursor: [2, 3]
  rows:
    - "  Do you want to use this API key?"
    - ""
    - "    Yes"
    - "  \e[38;5;153m❯\e[39m \e[38;5;153mNo\e[39m \e[38;5;153m(\e[1mrecommended\e[0m\e[38;5;153m)"
    - ""
    - "\e[38;5;153m\e[39m  \e[38;5;248menter\e[39m \e[38;5;248mto\e[39m \e[38;5;248mconfirm\e[39m \e[38;5;248m·\e[39m \e[38;5;248mesc\e[39m \e[38;5;248mto\e[39m \e[38;5;248mcancel\e[39m"
- capture: apikey.50x20
  settings: ["gates=apikey"]
  cursor: [2, 3]
  rows:
    - "  Do you want to use this API key?"
    - ""
    - "    Yes"
    - "  \e[38;5;153m❯\e[39m \e[38;5;153mNo\e[39m \e[38;5;153m(\e[1mrecommended\e[0m\e[38;5;153m)\e[39m"
    - ""
    - "  \e[38;5;248menter\e[39m \e[38;5;248mto\e[39m \e[38;5;248mconfirm\e[39m \e[38;5;248m·\e[39m \e[38;5;248mesc\e[39m \e[38;5;248mto\e[39m \e[38;5;248mcancel\e[39m"
- capture: mcp.80x24
  settings: ["gates=mcp"]
  cursor: [2, 2]
  rows:
    - "    Use this MCP server"
    - "    Use this and all future MCP servers in this project"
    - "  \e[38;5;153m❯\e[39m \e[38;5;153mContinue\e[39m \e[38;5;153mwithout\e[39m \e[38;5;153musing\e[39m \e[38;5;153mthis\e[39m \e[38;5;153mMCP\e[39m \e[38;5;153mserver\e[39m"
    - ""
    - "  \e[38;5;248menter\e[39m \e[38;5;248mto\e[39m \e[38;5;248mconfirm\e[39m \e[38;5;248m·\e[39m \e[38;5;248mesc\e[39m \e[38;5;248mto\e[39m \e[38;5;248mreject\e[39m"
- capture: mcp.50x20
  settings: ["gates=mcp"]
  cursor: [2, 3]
  rows:
    - "    Use this MCP server"
    - "    Use this and all future MCP servers in this"
    - "    project"
    - "  \e[38;5;153m❯\e[39m \e[38;5;153mContinue\e[39m \e[38;5;153mwithout\e[39m \e[38;5;153musing\e[39m \e[38;5;153mthis\e[39m \e[38;5;153mMCP\e[39m \e[38;5;153mserver\e[39m"
    - ""
    - "  \e[38;5;248menter\e[39m \e[38;5;248mto\e[39m \e[38;5;248mconfirm\e[39m \e[38;5;248m·\e[39m \e[38;5;248mesc\e[39m \e[38;5;248mto\e[39m \e[38;5;248mreject\e[39m"
- capture: imports.80x24
  settings: ["gates=imports"]
  cursor: [2, 0]
  rows:
    - "  \e[38;5;153m❯\e[39m \e[38;5;153mNo,\e[39m \e[38;5;153mdisable\e[39m \e[38;5;153mexternal\e[39m \e[38;5;153mimports\e[39m"
    - "    Yes, allow external imports"
    - ""
    - "  \e[38;5;248menter\e[39m \e[38;5;248mto\e[39m \e[38;5;248mconfirm\e[39m \e[38;5;248m·\e[39m \e[38;5;248mesc\e[39m \e[38;5;248mto\e[39m \e[38;5;248mdisable\e[39m"
- capture: imports.50x20
  settings: ["gates=imports"]
  cursor: [2, 0]
  rows:
    - "  \e[38;5;153m❯\e[39m \e[38;5;153mNo,\e[39m \e[38;5;153mdisable\e[39m \e[38;5;153mexternal\e[39m \e[38;5;153mimports\e[39m"
    - "    Yes, allow external imports"
    - ""
    - "  \e[38;5;248menter\e[39m \e[38;5;248mto\e[39m \e[38;5;248mconfirm\e[39m \e[38;5;248m·\e[39m \e[38;5;248mesc\e[39m \e[38;5;248mto\e[39m \e[38;5;248mdisable\e[39m"
- capture: theme.80x24
  settings: ["gates=theme"]
  cursor: [1, 0]
  rows:
    - " \e[38;5;153m❯\e[39m \e[38;5;114m✔\e[39m \e[38;5;153mAuto\e[39m \e[38;5;153m(match\e[39m \e[38;5;153mterminal)\e[39m"
    - "     Dark mode"
    - "     Light mode"
    - "     Dark mode (colorblind-friendly)"
    - "     Light mode (colorblind-friendly)"
    - "     Dark mode (ANSI colors only)"
    - "     Light mode (ANSI colors only)"
- capture: bad-settings.80x24
  settings: ["gates=bad-settings"]
  cursor: [2, 0]
  rows:
    - "  \e[38;5;153m❯\e[39m \e[38;5;248m1.\e[39m \e[38;5;153mFix\e[39m \e[38;5;153mwith\e[39m \e[38;5;153mClaude\e[39m"
    - "    \e[38;5;248m2.\e[39m Exit and fix manually"
    - "    \e[38;5;248m3.\e[39m Continue without these settings"
    - ""
    - "  \e[38;5;248menter\e[39m \e[38;5;248mto\e[39m \e[38;5;248mconfirm\e[39m \e[38;5;248m·\e[39m \e[38;5;248mesc\e[39m \e[38;5;248mto\e[39m \e[38;5;248mcancel\e[39m"
- capture: bad-settings.50x20
  settings: ["gates=bad-settings"]
  cursor: [2, 0]
  rows:
    - "  \e[38;5;153m❯\e[39m \e[38;5;248m1.\e[39m \e[38;5;153mFix\e[39m \e[38;5;153mwith\e[39m \e[38;5;153mClaude\e[39m"
    - "    \e[38;5;248m2.\e[39m Exit and fix manually"
    - "    \e[38;5;248m3.\e[39m Continue without these settings"
    - ""
    - "  \e[38;5;248menter\e[39m \e[38;5;248mto\e[39m \e[38;5;248mconfirm\e[39m \e[38;5;248m·\e[39m \e[38;5;248mesc\e[39m \e[38;5;248mto\e[39m \e[38;5;248mcancel\e[39m"
- capture: security-notes.80x24
  settings: ["gates=security-notes"]
  cursor: [0, 1]
  rows:
    - " \e[38;5;153mPress \e[1mEnter\e[0m\e[38;5;153m to continue\e[39m"
- capture: approval.80x24
  settings: ["gates=none", "approval=touch demo.txt"]
  args: ["--permission-mode", "default"]
  keys: ["\e[200~a\e[201~", "\r"]
  cursor: [1, 4]
  rows:
    - "\e[38;5;239m╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌"
    - "\e[38;5;239m\e[39m touch demo.txt"
    - "\e[38;5;239m╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌"
    - "\e[38;5;239m\e[39m Do you want to proceed?"
    - " \e[38;5;153m❯\e[39m \e[38;5;248m1. \e[38;5;153mYes\e[39m"
    - "   \e[38;5;248m2. \e[39mYes, and always allow access to \e[1m/tmp/w/demo\e[0m from this project"
    - "   \e[38;5;248m3. \e[39mYes, and switch to auto mode\e[38;5;248m · auto mode handles these prompts for you\e[39m"
    - "   \e[38;5;248m4. \e[39mNo"
    - ""
    - " \e[38;5;248mtab to amend · esc to cancel\e[39m"
- capture: approval.50x20
  settings: ["gates=none", "approval=touch demo.txt"]
  args: ["--permission-mode", "default"]
  keys: ["\e[200~a\e[201~", "\r"]
  cursor: [1, 4]
  rows:
    - "\e[38;5;239m╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌"
    - "\e[38;5;239m\e[39m touch demo.txt"
    - "\e[38;5;239m╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌"
    - "\e[38;5;239m\e[39m Do you want to proceed?"
    - " \e[38;5;153m❯\e[39m \e[38;5;248m1. \e[38;5;153mYes\e[39m"
    - "   \e[38;5;248m2. \e[39mYes, and always allow access to \e[1m/tmp/w/demo\e[0m"
    - "      from this project"
    - "   \e[38;5;248m3. \e[39mYes, and switch to auto mode\e[38;5;248m · auto mode \e[39m"
    - "      \e[38;5;248mhandles these prompts for you\e[39m"
    - "   \e[38;5;248m4. \e[39mNo"
    - ""
    - " \e[38;5;248mtab to amend · esc to cancel\e[39m"
- capture: login.80x24
  settings: ["gates=none"]
  keys: ["\e[200~/login\e[201~", "\r"]
  top: 17
  cursor: [2, 2]
  rows:
    - "  Select login method:"
    - ""
    - "  \e[38;5;153m❯\e[39m \e[38;5;248m1. \e[38;5;153mClaude account with subscription · \e[38;5;248mIndividual, Team, or Enterprise\e[39m"
    - "    \e[38;5;248m2. \e[39mAnthropic Console account · \e[38;5;248mAPI usage billing\e[39m"
    - "    \e[38;5;248m3. \e[39m3rd-party platform · \e[38;5;248mBedrock, Microsoft Foundry, Google Vertex AI\e[39m"
    - ""
    - "  \e[38;5;248mesc to cancel\e[39m"
- capture: limit.80x24
  settings: ["gates=none", "limit=banner"]
  args: ["--permission-mode", "default"]
  keys: ["hello", "\r"]
  top: 6
  rows:
    - "\e[38;5;248m\e[48;5;236m❯ \e[38;5;231mhello\e[39m"
    - "\e[48;5;236m\e[38;5;248m\e[49m  ⎿  \e[38;5;211mYou've hit your 5-hour limit · resets 12:05pm (UTC)\e[39m"
    - ""
    - "\e[38;5;248m∷\e[39m \e[3m\e[38;5;248mUsage limit reached · set to continue automatically at 12:05pm\e[0m"
- capture: limit.80x24
  settings: ["gates=none", "limit=banner"]
  args: ["--permission-mode", "default"]
  keys: ["hello", "\r"]
  top: 18
  rows:
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m❯ \e[7m \e[0m"
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m  \e[38;5;231m⚠ Usage limit reached · limit resets 12:05pm\e[39m"
    - "    \e[38;5;231mContinuing automatically at 12:05pm · esc to cancel\e[39m"
    - "  \e[38;5;248m⏸ manual mode on · ? for shortcuts\e[39m"
- capture: scrolled.80x24
  settings: ["gates=none"]
  args: ["--permission-mode", "default"]
  keys: ["\e[200~a few words that wrap in a narrow pane, a few words that wrap in a narrow pane, a few words that wrap in a narrow pane, a few words that wrap in a narrow pane, a few words that wrap in a narrow pane, a few words that wrap in a narrow pane, a few words that wrap in a narrow pane, a few words that wrap in a narrow pane, a few words that wrap in a narrow pane, a few words that wrap in a narrow pane, a few words that wrap in a narrow pane, a few words that wrap in a narrow pane, a few words that wrap in a narrow pane, a few words that wrap in a narrow pane, a few words that wrap in a narrow pane, a few words that wrap in a narrow pane, a few words that wrap in a narrow pane, a few words that wrap in a narrow pane, a few words that wrap in a narrow pane, end\e[201~"]
  top: 14
  cursor: [23, 7]
  rows:
    - "\e[38;5;244m───\e[39m \e[38;5;248m↑ 4 more\e[39m \e[38;5;244m───────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m  wrap in a narrow pane, a few words that wrap in a narrow pane, a few words"
    - "  that wrap in a narrow pane, a few words that wrap in a narrow pane, a few"
    - "  words that wrap in a narrow pane, a few words that wrap in a narrow pane, a"
    - "  few words that wrap in a narrow pane, a few words that wrap in a narrow"
    - "  pane, a few words that wrap in a narrow pane, a few words that wrap in a"
    - "  narrow pane, a few words that wrap in a narrow pane, a few words that wrap"
    - "  in a narrow pane, end\e[7m \e[0m"
    - "\e[38;5;244m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;5;244m\e[39m  \e[38;5;248m⏸ manual mode on\e[39m"
