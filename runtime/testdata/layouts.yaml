# The live part of each distinct layout that the sweep meets, in tmux 3.6a, with long rules and gaps shortened.
# The states are model-labelled.
- engine: claude@2.1.358
  shows: a long name in the border, vim mode, a status line, no colour
  state: "ready"
  cursor: [2, 1]
  rows:
    - " a-very-long-session-name-that-goes-on… ─"
    - "❯\u00a0\e[7m \e[0m"
    - "──────────────────────────────"
    - "  demo main"
    - "  ────────────"
    - "  ❯ 12% context"
    - "  -- INSERT -- ⏸ manual mode on · ← for agents"
- engine: claude@2.1.358
  shows: screen reader
  state: "ready"
  cursor: [1, 6]
  rows:
    - "you: first"
    - "second"
    - "claude: Mock reply 2."
    - "Churned for 0s · done 5:42 PM"
    - "manual mode on"
    - "effort: medium · /effort"
    - "$"
- engine: claude@2.1.358
  shows: screen reader, a draft of two rows
  state: "draft"
  draft: "first\nsecond"
  cursor: [6, 2]
  rows:
    - "ctrl+g to edit in Vim"
    - "$\u00a0 first"
    - "second"
- engine: claude@2.1.358
  shows: screen reader, suggestions
  state: "draft"
  draft: "/sta"
  cursor: [7, 1]
  rows:
    - ""
    - "$\u00a0 /sta"
    - "[11 suggestions]"
- engine: claude@2.1.358
  shows: screen reader, busy
  state: "busy"
  cursor: [1, 4]
  rows:
    - "you: RIG:wait=4"
    - "Symbioting…"
    - "manual mode on  ·  esc to interrupt"
    - "effort: medium · /effort"
    - "$"
- engine: claude@2.1.358
  shows: screen reader, interrupted
  state: "ready"
  ending: "interrupted"
  cursor: [1, 3]
  rows:
    - "Line 8 of the answer."
    - "Interrupted · What should Claude do instead?"
    - "manual mode on"
    - "$"
- engine: claude@2.1.358
  shows: screen reader, failed
  state: "ready"
  ending: "failed"
  cursor: [1, 4]
  rows:
    - "Interrupted · What should Claude do instead?"
    - "you: RIG:err=400"
    - "error: API Error: 400 The request was refused."
    - "manual mode on"
    - "$"
- engine: claude@2.1.358
  shows: screen reader, trust
  state: "gate:trust"
  cursor: [11, 2]
  rows:
    - "y. Yes, I trust this folder"
    - "n. No, exit"
    - "Enter y/n:"
    - "enter to confirm · esc to cancel"
- engine: claude@2.1.358
  shows: screen reader, approval
  state: "approval"
  request: "touch rig-tool.txt"
  cursor: [69, 8]
  rows:
    - "Permission Required: Bash command"
    - "> Run shell command"
    - "> touch rig-tool.txt"
    - "Do you want to proceed?"
    - "1. Yes"
    - "2. Yes, and always allow access to /work/demo from this project"
    - "3. Yes, and switch to auto mode — · auto mode handles these prompts for you"
    - "4. No"
    - "Select with numbers [1-4]. Then Enter to submit or Escape to cancel:"
    - "tab to amend · esc to cancel"
- engine: claude@2.1.358
  shows: screen reader, question
  state: "question"
  choices: ["Postgres", "SQLite"]
  cursor: [109, 5]
  rows:
    - "Question: Database"
    - "> Do you want to drop it?"
    - "1. Postgres — A server"
    - "2. SQLite — A file"
    - "3. Other"
    - "Select with numbers [1-3] (comma- or space-separated for several). Then Enter to Submit or Escape to cancel:"
- engine: claude@2.1.231
  shows: screen reader, approval
  state: "approval"
  request: "touch rig-tool.txt"
  cursor: [44, 7]
  rows:
    - "Permission Required: Bash command"
    - "touch rig-tool.txt"
    - "Run shell command"
    - "Do you want to proceed?"
    - "1. Yes"
    - "2. Yes, and always allow access to demo/ from this project"
    - "3. No"
    - "Enter selection [1-3], or Escape to cancel:"
    - "Esc to cancel · Tab to amend · ctrl+e to explain"
- engine: claude@2.1.268
  shows: approval under a tip
  state: "approval"
  request: "touch rig-tool.txt"
  cursor: [1, 8]
  rows:
    - "\e[38;5;153m──────────────────────────────"
    - "\e[39m \e[1m\e[38;5;153mBash command\e[0m"
    - " \e[1mTip: auto mode handles these prompts for you — choose \"switch to auto mode\" below\e[0m"
    - ""
    - "   touch rig-tool.txt"
    - "   \e[38;5;246mRun shell command\e[39m"
    - ""
    - " Do you want to proceed?"
    - " \e[38;5;153m❯\e[39m \e[38;5;246m1. \e[38;5;153mYes\e[39m"
    - "   \e[38;5;246m2. \e[39mYes, and always allow access to \e[1m/work/demo\e[0m from this project"
    - "   \e[38;5;246m3. \e[39mYes, and switch to auto mode\e[38;5;246m · auto mode handles these prompts for you\e[39m"
    - "   \e[38;5;246m4. \e[39mNo"
    - ""
    - " \e[38;5;246mEsc to cancel · Tab to amend\e[39m"
- engine: claude@2.1.296
  shows: approval under a description
  state: "approval"
  request: "touch rig-tool.txt"
  cursor: [1, 8]
  rows:
    - "\e[38;5;153m──────────────────────────────"
    - "\e[39m \e[1m\e[38;5;153mBash command\e[0m"
    - " \e[1mTip: auto mode handles these prompts for you — choose \"switch to auto mode\" below\e[0m"
    - " \e[38;5;246mRun shell command\e[39m"
    - "\e[38;5;239m╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌"
    - "\e[39m touch rig-tool.txt"
    - "\e[38;5;239m╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌"
    - "\e[39m Do you want to proceed?"
    - " \e[38;5;153m❯\e[39m \e[38;5;246m1. \e[38;5;153mYes\e[39m"
    - "   \e[38;5;246m2. \e[39mYes, and always allow access to \e[1m/work/demo\e[0m from this project"
    - "   \e[38;5;246m3. \e[39mYes, and switch to auto mode\e[38;5;246m · auto mode handles these prompts for you\e[39m"
    - "   \e[38;5;246m4. \e[39mNo"
    - ""
    - " \e[38;5;246mEsc to cancel · Tab to amend\e[39m"
- engine: claude@2.1.296
  shows: boxes, and an option under Submit
  state: "question"
  choices: ["Postgres", "SQLite"]
  cursor: [0, 4]
  rows:
    - "\e[1m\e[38;5;231mDo you want to drop it?\e[0m"
    - ""
    - "  \e[38;5;246m1.\e[39m \e[38;5;114m[✔]\e[39m Postgres"
    - "    \e[38;5;246mA server\e[39m"
    - "\e[38;5;153m❯\e[39m \e[38;5;246m2.\e[39m \e[38;5;114m[✔]\e[39m \e[38;5;153mSQLite\e[39m"
    - "    \e[38;5;246mA file\e[39m"
    - "  \e[38;5;246m3. \e[39m[ ] \e[38;5;246mType something\e[39m"
    - "     \e[1mSubmit\e[0m"
    - "\e[38;5;246m──────────────────────────────"
    - "\e[39m  4. Chat about this"
    - ""
    - "\e[38;5;246mEnter to select · ↑/↓ to navigate · Esc to cancel\e[39m"
- engine: claude@2.1.296
  shows: review with no hint
  state: "question"
  cursor: [0, 2]
  rows:
    - "\e[38;5;246mReady to submit your answers?\e[39m"
    - ""
    - "\e[38;5;153m❯\e[39m \e[38;5;246m1. \e[38;5;153mSubmit answers\e[39m"
    - "  \e[38;5;246m2. \e[39mCancel"
- engine: claude@2.1.358
  shows: inline, no colour
  state: "ready"
  cursor: [2, 5]
  rows:
    - "● Mock reply 2."
    - ""
    - "✻ Brewed for 0s · done 5:43 PM"
    - ""
    - "──────────────────────────────"
    - "❯\u00a0\e[7m \e[0m"
    - "──────────────────────────────"
    - "  ⏸ manual mode on · ? for shortcuts · ← for agents    ◐ medium · /effort"
- engine: codex@0.144.1
  shows: failed
  state: "ready"
  ending: "failed"
  cursor: [2, 4]
  rows:
    - "\e[1;2m› \e[0mRIG:err=400"
    - ""
    - "\e[38;5;1m■ {\"type\":\"error\",\"error\":{\"code\":400,\"type\":\"invalid_request_error\",\"message\":\"The request was refused.\"}}\e[39m"
    - ""
    - "\e[1m›\e[0m \e[2mSummarize recent commits\e[0m"
    - ""
    - "  \e[38;2;246;226;183mgpt-5.6-sol default\e[2m\e[39m · \e[0m\e[38;2;171;223;167m/work/demo\e[39m"
- engine: codex@0.144.1
  shows: streaming
  state: "busy"
  title: "⠦ demo"
  cursor: [2, 2]
  rows:
    - "  Line 7 of the answer."
    - ""
    - "\e[1m›\e[0m \e[2mSummarize recent commits\e[0m"
    - ""
    - "  \e[38;2;246;226;183mgpt-5.6-sol default\e[2m\e[39m · \e[0m\e[38;2;171;223;167m/work/demo\e[39m"
- engine: codex@0.162.0
  shows: a draft
  state: "draft"
  draft: "some draft"
  cursor: [12, 0]
  rows:
    - "\e[1m›\e[0m some draft"
    - ""
    - "  \e[38;2;246;226;183mGPT-6.1-Sol default\e[39m · \e[38;2;171;223;167m/work/demo\e[39m"
    - "    ⚠ \e[38;2;196;167;103m2 warnings\e[39m · \e[1mf2\e[0m to view"
- engine: codex@0.177.3
  shows: streaming in vim mode, with no title
  state: "busy"
  cursor: [2, 3]
  rows:
    - ""
    - "  Line 7 of the answer."
    - ""
    - "\e[1m›\e[0m \e[2mAsk Codex to do anything\e[0m"
    - ""
    - "  \e[1m←\e[0m for agents · \e[1mesc\e[0m twice to interrupt    INSERT · 100% context left · ⚠ 2 warnings · \e[1mf2\e[0m to view"
- engine: gemini@0.72.0
  shows: screen reader, the cursor after the hint
  state: "ready"
  title: "◇  Ready (demo)"
  cursor: [39, 7]
  rows:
    - "workspace (/directory)"
    - "/work/demo branch"
    - "main sandbox"
    - "no sandbox /model"
    - "gemini-2.5-pro"
    - "? for shortcuts"
    - "\e[38;2;175;175;175mShift+Tab to accept edits\e[39m"
    - ">  \e[7m \e[0m\e[38;2;175;175;175m Type your message or @path/to/file\e[39m"
- engine: gemini@0.72.0
  shows: screen reader, a draft of two rows
  state: "draft"
  draft: "first\nsecond"
  cursor: [7, 2]
  rows:
    - "\e[38;2;175;175;175mShift+Tab to accept edits\e[39m"
    - ">  \e[38;2;255;255;255mfirst\e[39m"
    - "\e[38;2;255;255;255msecond\e[7m\e[39m \e[0m"
- engine: gemini@0.72.0
  shows: screen reader, busy with no title
  state: "busy"
  cursor: [39, 3]
  rows:
    - "\e[38;2;255;255;255mLine 7 of the answer.\e[39m"
    - "responding Thinking... (esc to cancel, 1s) ? for shortcuts"
    - "\e[38;2;175;175;175mShift+Tab to accept edits\e[39m"
    - ">  \e[7m \e[0m\e[38;2;175;175;175m Type your message or @path/to/file\e[39m"
- engine: gemini@0.72.0
  shows: screen reader, interrupted
  state: "ready"
  ending: "interrupted"
  cursor: [39, 8]
  rows:
    - "ℹ  \e[38;2;255;255;175mRequest cancelled.\e[39m"
    - "workspace (/directory)"
    - "/work/demo branch"
    - "main sandbox"
    - "no sandbox /model"
    - "gemini-2.5-pro"
    - "? for shortcuts"
    - "\e[38;2;175;175;175mShift+Tab to accept edits\e[39m"
    - ">  \e[7m \e[0m\e[38;2;175;175;175m Type your message or @path/to/file\e[39m"
- engine: gemini@0.72.0
  shows: screen reader, approval
  state: "approval"
  request: "touch rig-tool.txt"
  cursor: [28, 5]
  rows:
    - "? Shell   touch rig-tool.txt"
    - "\e[38;2;135;215;215mtouch\e[38;2;255;255;255m rig-tool.txt\e[39m"
    - "Allow execution of \e[1m\e[38;2;255;255;175m[Shell]\e[0m?"
    - "1. Allow once"
    - "(checked) 2. Allow for this session"
    - "3. No, suggest changes (esc)"
- engine: gemini@0.72.0
  shows: screen reader, trust
  state: "gate:trust"
  cursor: [14, 2]
  rows:
    - "(checked) 1. Trust folder (n)"
    - "2. Trust parent folder (tmp)"
    - "3. Don't trust"
- engine: gemini@0.72.0
  shows: screen reader, a question with no options
  state: "question"
  title: "✋  Action Required (demo)"
  cursor: [40, 1]
  rows:
    - "Answer Questions"
    - "Question 1 of 1: Do you want to drop it?"
- engine: gemini@0.72.0
  shows: vim mode, hidden parts, no colour
  state: "ready"
  cursor: [3, 6]
  rows:
    - ""
    - "✦ Mock reply 1."
    - ""
    - "\e[2m──────────────────────────────"
    - "\e[0m Shift+Tab to accept edits"
    - "──────────────────────────────"
    - " > \e[7m \e[0m Press 'Esc' for NORMAL mode."
    - "──────────────────────────────"
- engine: gemini@0.72.0
  shows: the same, streaming
  state: "busy"
  cursor: [3, 6]
  rows:
    - "  Line 17 of the answer."
    - ""
    - "  \e[3mThinking...\e[0m (esc to cancel, 4s)"
    - "\e[2m──────────────────────────────"
    - "\e[0m Shift+Tab to accept edits"
    - "──────────────────────────────"
    - " > \e[7m \e[0m Press 'Esc' for NORMAL mode."
    - "──────────────────────────────"
- engine: opencode@1.17.19
  shows: failed
  state: "ready"
  ending: "failed"
  cursor: [5, 9]
  rows:
    - "  \e[38;2;92;156;245m┃\e[38;2;255;255;255m\e[48;2;20;20;20m    \e[48;2;10;10;10m"
    - ""
    - "  \e[38;2;224;108;117m\e[48;2;20;20;20m┃\e[38;2;255;255;255m    \e[48;2;10;10;10m"
    - "  \e[38;2;224;108;117m\e[48;2;20;20;20m┃\e[38;2;255;255;255m  \e[38;2;128;128;128mThe request was refused.\e[38;2;255;255;255m    \e[48;2;10;10;10m"
    - "  \e[38;2;224;108;117m\e[48;2;20;20;20m┃\e[38;2;255;255;255m    \e[48;2;10;10;10m"
    - ""
    - "     \e[38;2;92;156;245m▣ \e[38;2;255;255;255m \e[38;2;238;238;238mBuild\e[38;2;128;128;128m · mock-model\e[38;2;255;255;255m"
    - ""
    - "  \e[38;2;92;156;245m┃\e[38;2;255;255;255m\e[48;2;30;30;30m    \e[48;2;10;10;10m"
    - "  \e[38;2;92;156;245m┃\e[38;2;255;255;255m\e[48;2;30;30;30m    \e[48;2;10;10;10m"
    - "  \e[38;2;92;156;245m┃\e[38;2;255;255;255m\e[48;2;30;30;30m    \e[48;2;10;10;10m"
    - "  \e[38;2;92;156;245m┃\e[38;2;255;255;255m\e[48;2;30;30;30m  \e[38;2;92;156;245mBuild\e[38;2;255;255;255m \e[38;2;128;128;128m·\e[38;2;255;255;255m \e[38;2;238;238;238mmock-model\e[38;2;255;255;255m \e[38;2;128;128;128mMock\e[38;2;255;255;255m    \e[48;2;10;10;10m"
    - "  \e[38;2;92;156;245m╹\e[38;2;30;30;30m▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀\e[38;2;255;255;255m"
    - "   \e[38;2;128;128;128m/work/demo\e[38;2;255;255;255m    \e[38;2;238;238;238mtab \e[38;2;128;128;128magents\e[38;2;255;255;255m  \e[38;2;238;238;238mctrl+p \e[38;2;128;128;128mcommands\e[38;2;255;255;255m"
- engine: copilot@1.0.102
  shows: before any output
  state: "busy"
  cursor: [2, 2]
  rows:
    - " /work/demo [⎇ main]"
    - "\e[2m──────────────────────────────"
    - "\e[0m❯"
    - "\e[2m──────────────────────────────"
    - "\e[0m \e[94m○\e[39m \e[34mWorking\e[39m \e[1mesc esc\e[0m edit prompt    claude-sonnet-4.5"
- engine: copilot@1.0.102
  shows: a question with boxes
  state: "question"
  choices: ["Postgres", "SQLite"]
  rows:
    - "──────────────────────────────"
    - " \e[1mCopilot needs information.\e[0m"
    - " Which ones?"
    - ""
    - " \e[1mDatabase:\e[0m"
    - "   \e[32m✓\e[39m Postgres"
    - " \e[1m\e[36m❯ • SQLite\e[0m"
    - "   • Other (type your answer)"
    - ""
    - " ↑/↓ select · space toggle · enter accept · ctrl+d decline · esc cancel"
    - "──────────────────────────────"
- engine: codex@0.177.3
  shows: a command that wraps
  state: "approval"
  request: "touch\n/work/a-long-name/.approved # make"
  rows:
    - "  Would you like to run the following command?"
    - ""
    - "  $ touch"
    - "  /work/a-long-name/.approved # make"
    - ""
    - "› 1. Yes, proceed (y)"
    - "  2. No, and tell Codex what to do differently (esc)"
    - ""
    - "  Press enter to confirm or esc to cancel"
- engine: codex@0.177.3
  shows: the timer with animations off
  state: "busy"
  cursor: [2, 4]
  rows:
    - "\e[2m• \e[0mthe whole answer"
    - ""
    - "Working \e[2m(2m 00s • \e[0mesc\e[2m to interrupt)"
    - ""
    - "\e[1m›\e[0m \e[2mAsk Codex to do anything"
    - ""
    - "  ← for agents · ? for shortcuts    INSERT · 100% context left"
- engine: claude@2.1.198
  shows: screen reader, with no footer
  state: "ready"
  cursor: [2, 3]
  rows:
    - "[Accessible screen reader mode: on]"
    - "Claude Code v2.1.198"
    - "Welcome back!"
    - "$"
- engine: codex@0.142.5
  shows: trust
  state: "gate:trust"
  rows:
    - "  Do you trust the contents of this directory?"
    - ""
    - "› 1. Yes, continue"
    - "  2. No, quit"
    - ""
    - "  Press enter to continue"
- engine: opencode@1.19.5
  shows: --mini, the hint
  state: "ready"
  cursor: [0, 2]
  rows:
    - "\e[38;5;67m▀▀▀▀"
    - ""
    - "\e[38;5;8mAsk anything... \"Fix a TODO in the codebase\""
    - ""
    - "\e[48;2;29;37;55m \e[1m\e[38;5;6mBUILD\e[0m\e[39m\e[48;2;29;37;55m \e[48;2;13;20;37m      \e[39mctrl+p \e[38;5;8mcmd"
- engine: opencode@1.19.5
  shows: --mini, a draft with a blank row
  state: "draft"
  draft: "one\n\nthree"
  cursor: [5, 4]
  rows:
    - "\e[38;5;67m▀▀▀▀"
    - ""
    - "\e[39mone"
    - ""
    - "\e[39mthree"
    - ""
    - "\e[48;2;29;37;55m \e[1m\e[38;5;6mBUILD\e[0m\e[39m\e[48;2;29;37;55m \e[48;2;13;20;37m      \e[39mctrl+p \e[38;5;8mcmd"
- engine: opencode@1.19.5
  shows: --mini, an answer that streams
  state: "busy"
  cursor: [0, 5]
  rows:
    - "\e[39mLine 2 of the answer."
    - ""
    - "\e[39mLine 3 of the answer."
    - ""
    - ""
    - ""
    - ""
    - "\e[48;2;29;37;55m \e[1m\e[38;5;6mBUILD\e[0m\e[39m\e[48;2;29;37;55m \e[48;2;13;20;37m ■■■⬝⬝\e[39m \e[38;5;8mesc \e[39minterrupt\e[39m      \e[39mctrl+p \e[38;5;8mcmd"
- engine: opencode@1.19.5
  shows: --mini, interrupted
  state: "ready"
  ending: "interrupted"
  cursor: [0, 6]
  rows:
    - "\e[39mLine 5 of the answer."
    - ""
    - "\e[1m\e[38;5;1mAborted\e[0m"
    - ""
    - "\e[38;5;6m▣ \e[39mBuild\e[38;5;8m · Model default · 1.6s"
    - ""
    - ""
    - ""
    - "\e[48;2;29;37;55m \e[1m\e[38;5;6mBUILD\e[0m\e[39m\e[48;2;29;37;55m \e[48;2;13;20;37m      \e[39mctrl+p \e[38;5;8mcmd"
- engine: opencode@1.19.5
  shows: --mini, an error
  state: "ready"
  ending: "failed"
  error: "The request was refused."
  cursor: [0, 8]
  rows:
    - "\e[38;5;6m› RIG:err=400"
    - ""
    - "\e[1m\e[38;5;1mThe request was refused.\e[0m"
    - ""
    - "\e[38;5;6m▣ \e[39mBuild\e[38;5;8m · Model default · 467ms"
    - ""
    - "\e[1m\e[38;5;1mThe request was refused.\e[0m"
    - ""
    - ""
    - ""
    - "\e[48;2;29;37;55m \e[1m\e[38;5;6mBUILD\e[0m\e[39m\e[48;2;29;37;55m \e[48;2;13;20;37m      \e[39mctrl+p \e[38;5;8mcmd"
- engine: opencode@1.19.5
  shows: --mini, an approval
  state: "approval"
  request: "touch rig-tool.txt"
  cursor: [97, 8]
  rows:
    - "  \e[38;5;3m△\e[39m \e[39mPermission required"
    - ""
    - "   \e[38;5;8m#\e[39m \e[39mShell command"
    - ""
    - "  \e[39m$ touch rig-tool.txt"
    - ""
    - ""
    - ""
    - ""
    - ""
    - "\e[48;2;15;23;42m"
    - "  \e[48;5;6m \e[38;2;21;46;71mAllow once\e[39m \e[48;2;15;23;42m  \e[38;5;8mAllow always\e[39m   \e[38;5;8mReject\e[39m      \e[39m⇆ \e[38;5;8mselect\e[39m  \e[39menter \e[38;5;8mconfirm\e[39m  \e[39mesc \e[38;5;8mreject"
- engine: opencode@1.19.5
  shows: --mini, completions
  state: "draft"
  draft: "/"
  cursor: [1, 2]
  rows:
    - "\e[38;5;6m▣ \e[39mBuild\e[38;5;8m · Model default · 6.9s"
    - ""
    - "\e[39m/"
    - ""
    - "\e[1m\e[38;2;15;23;42m\e[48;2;13;21;37m/editor\e[0m\e[38;2;15;23;42m\e[48;2;13;21;37m  compose in your external editor"
    - "\e[39m\e[49m/exit\e[38;5;8m    close OpenCode"
- engine: opencode@1.19.5
  shows: --mini, shell mode
  state: "draft"
  cursor: [0, 2]
  rows:
    - "\e[38;5;6m▣ \e[39mBuild\e[38;5;8m · Model default · 6.9s"
    - ""
    - "\e[38;5;8mRun a command... \"git status\""
    - ""
    - "\e[48;2;29;37;55m \e[1m\e[38;5;3mSHELL\e[0m\e[39m\e[48;2;29;37;55m \e[48;2;13;20;37m \e[38;5;8mShell mode\e[39m      \e[39mesc \e[38;5;8mnormal"
- engine: codex@0.165.0
  shows: the marker of the highest effort
  state: "ready"
  cursor: [2, 0]
  rows:
    - "» Ask Codex to do anything"
    - ""
    - "  GPT-6.1-Sol ultra · /work/demo"
    - "  ? for shortcuts"
- engine: codex@0.165.0
  shows: raw output, and the state in the status line
  state: "busy"
  cursor: [2, 4]
  rows:
    - "an endless task"
    - ""
    - "the whole answer"
    - ""
    - "› Ask Codex to do anything"
    - ""
    - "  Working"
    - "  ? for shortcuts"
- engine: opencode@1.18.33
  shows: a theme with no background, which leaves out the box's bottom
  state: "ready"
  cursor: [5, 2]
  rows:
    - ""
    - "  ┃"
    - "  ┃  Ask anything… \"What is the tech stack of this"
    - "  ┃  project?\""
    - "  ┃"
    - "  ┃  Build · mock-model Mock"
    - ""
    - "      tab agents  ctrl+p commands"
- engine: opencode@1.18.33
  shows: the same in the middle of a wide pane
  state: "draft"
  cursor: [70, 2]
  rows:
    - ""
    - "                                                              ┃"
    - "                                                              ┃  first"
    - "                                                              ┃"
    - "                                                              ┃  Build · mock-model Mock"
- engine: opencode@1.19.5
  shows: --mini, the spinner that a refused call's late result leaves running
  state: "ready"
  ending: "denied"
  cursor: [0, 4]
  rows:
    - "▣ Build · Model default · 3.3s"
    - ""
    - "bash completed · 1.1s"
    - ""
    - ""
    - ""
    - " BUILD  ⬝⬝⬝⬝⬝⬝⬝⬝ esc interrupt      1.1K · ctrl+p cmd"
- engine: copilot@1.0.102
  shows: a background shell that outlasts Esc
  state: "busy"
  cursor: [2, 4]
  rows:
    - " ● Done."
    - ""
    - " /tmp/v"
    - "────────────────────────────────────────────────────────────────"
    - "❯"
    - "────────────────────────────────────────────────────────────────"
    - " ● Waiting for background shells · 62 B esc again to rewind"
