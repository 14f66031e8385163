# The live part of real screens in tmux 3.6a, with long rules and gaps shortened. The states are model-labelled.
- engine: claude@2.1.358
  shows: api-400
  state: "ready"
  ending: failed
  rows:
    - "\e[38;5;248m✻\e[39m \e[38;5;248mCooked for 0s · done 3:03 PM\e[39m"
    - ""
    - "\e[38;5;248m\e[48;5;236m❯ \e[38;5;231mRIG:err=400\e[39m"
    - ""
    - "\e[38;5;211m\e[49m∷\e[39m \e[3m\e[38;5;211mAPI Error: 400 The request was refused.\e[0m"
    - ""
    - "\e[38;5;244m──────────────────────────────"
    - "\e[39m❯ \e[7m \e[0m"
    - "\e[38;5;244m──────────────────────────────"
    - "\e[39m  \e[38;5;248m⏸ manual mode on · ? for shortcuts\e[39m"
- engine: claude@2.1.358
  shows: api-402
  state: "blocked:usage-limit"
  ending: failed
  rows:
    - "\e[38;5;248m\e[48;5;236m❯ \e[38;5;231mRIG:err=402\e[39m"
    - ""
    - "\e[38;5;211m\e[49m∷\e[39m \e[3m\e[38;5;211mAPI Error: 402 Insufficient balance.\e[0m"
    - ""
    - "    \e[38;5;248m◐ medium · /effort\e[39m"
    - "\e[38;5;244m──────────────────────────────"
    - "\e[39m❯ \e[7m \e[0m"
    - "\e[38;5;244m──────────────────────────────"
    - "\e[39m  \e[38;5;248m⏸ manual mode on · ? for shortcuts · ← for agents\e[39m"
- engine: claude@2.1.358
  shows: api-429
  state: "blocked:usage-limit"
  ending: failed
  rows:
    - "\e[38;5;248m\e[48;5;236m❯ \e[38;5;231mRIG:err=429\e[39m"
    - ""
    - "\e[38;5;211m\e[49m∷\e[39m \e[3m\e[38;5;211mAPI Error: Request rejected (429) · This request would exceed the rate limit for your organization.\e[0m"
    - ""
    - "\e[38;5;244m──────────────────────────────"
    - "\e[39m❯ \e[7mS\e[0;2mend a message to try again\e[0m"
    - "\e[38;5;244m──────────────────────────────"
    - "\e[39m  \e[38;5;248m⏸ manual mode on · ? for shortcuts\e[39m"
- engine: claude@2.1.358
  shows: subagent at work
  state: "busy"
  rows:
    - "\e[38;5;114m\e[49m●\e[39m \e[1mAgent\e[0m(Review code)"
    - "\e[38;5;248m  ⎿  \e[39mBackgrounded agent\e[38;5;248m (↓ to manage · ctrl+o to expand)\e[39m"
    - ""
    - "\e[38;5;231m●\e[39m Mock reply 22."
    - ""
    - "\e[38;5;248m✻\e[39m \e[38;5;248mWaiting for \e[1m1\e[0m\e[38;5;248m background agent to finish\e[39m"
    - ""
    - "\e[38;5;244m──────────────────────────────"
    - "\e[39m❯ \e[7m \e[0m"
    - "\e[38;5;244m──────────────────────────────"
    - "\e[39m  \e[38;5;248m⏸ manual mode on · ? for shortcuts · ↓ to manage\e[39m"
    - ""
    - "  \e[1m● main\e[0m"
    - "  \e[38;5;248m◯ general-purpose\e[39m  \e[38;5;248mReview code\e[39m    \e[38;5;248m2s\e[39m"
- engine: claude@2.1.358
  shows: hook
  state: "draft"
  ending: rejected
  rows:
    - "\e[38;5;220m∷\e[39m \e[3m\e[38;5;248mUserPromptSubmit operation blocked by hook:\e[0m"
    - "  \e[3m\e[38;5;248m[if grep -q secret; then echo no secrets >&2; exit 2; fi]: no secrets\e[0m"
    - ""
    - "  \e[3m\e[38;5;248mOriginal prompt: this has a secret\e[0m"
    - ""
    - "    \e[38;5;248m◐ medium · /effort\e[39m"
    - "\e[38;5;244m──────────────────────────────"
    - "\e[39m❯ this has a secret\e[7m \e[0m"
    - "\e[38;5;244m──────────────────────────────"
    - "\e[39m  \e[38;5;248m⏸ manual mode on\e[39m"
- engine: claude@2.1.358
  shows: interrupted
  state: "ready"
  ending: interrupted
  rows:
    - "  Line 13 of the answer."
    - ""
    - "\e[3m\e[38;5;248m∷ Interrupted · What should Claude do instead?\e[0m"
    - "                  \e[38;5;248mtmux focus-events off · add 'set -g focus-events on' to ~/.tmux.conf and reattach for focus tracking\e[39m"
    - "\e[38;5;244m──────────────────────────────"
    - "\e[39m❯ \e[7m \e[0m"
    - "\e[38;5;244m──────────────────────────────"
    - "\e[39m  \e[38;5;248m⏸ manual mode on · ? for shortcuts\e[39m"
- engine: claude@2.1.358
  shows: denied
  state: "ready"
  ending: denied
  rows:
    - "\e[38;5;248m\e[48;5;236m❯ \e[38;5;231mRIG:tool no\e[39m"
    - ""
    - "\e[49m  \e[38;5;248mDid not run \e[1m1\e[0m\e[38;5;248m call\e[39m"
    - "\e[38;5;248m  ⎿  $ touch rig-tool.txt\e[39m"
    - "\e[38;5;248m  ⎿  Interrupted · What should Claude do instead?\e[39m"
    - ""
    - "\e[38;5;244m──────────────────────────────"
    - "\e[39m❯ \e[7m \e[0m"
    - "\e[38;5;244m──────────────────────────────"
    - "\e[39m  \e[38;5;248m⏸ manual mode on · ? for shortcuts\e[39m"
- engine: claude@2.1.358
  shows: status line with a prompt glyph
  state: "ready"
  rows:
    - "\e[38;5;244m──────────────────────────────"
    - "\e[39m❯ \e[7m \e[0m"
    - "\e[38;5;244m──────────────────────────────"
    - "\e[39m  \e[38;5;248mdemo main\e[39m"
    - "  \e[38;5;248m❯ 12% context\e[39m"
    - "  \e[38;5;248m⏸ manual mode on · ← for agents\e[39m"
- engine: claude@2.1.358
  shows: panel
  state: "gate:panel"
  rows:
    - "  \e[38;5;220m⚠\e[39m \e[38;5;220mNo write permissions for auto-updates\e[39m"
    - ""
    - "  \e[38;5;248m←/→ to switch · esc to close"
- engine: claude@2.1.358
  shows: transcript view
  state: "gate:transcript-view"
  rows:
    - "\e[38;5;248m✻\e[39m \e[38;5;248mSautéed for 0s · done 3:19 PM\e[39m"
    - ""
    - "\e[2m──────────────────────────────"
    - "\e[0m  \e[38;5;248mShowing detailed transcript · ctrl+o to toggle · ↑/↓ to scroll · v to open in vi · ? for shortcuts\e[39m            \e[38;5;248mverbose"
- engine: claude@2.1.358
  shows: question
  state: "question"
  choices: [Postgres, SQLite]
  rows:
    - "──────────────────────────────"
    - "  \e[1mAsk\e[0m\e[38;5;248m · \e[39mDatabase"
    - ""
    - "  Which database?"
    - "  \e[38;5;153m❯\e[39m \e[38;5;248m1.\e[39m \e[38;5;153mPostgres\e[39m"
    - "       \e[38;5;248mA server\e[39m"
    - "    \e[38;5;248m2.\e[39m SQLite"
    - "       \e[38;5;248mA file\e[39m"
    - "    \e[38;5;248m3. Type something else\e[39m"
    - ""
    - "  \e[38;5;248m↑/↓ to navigate · enter to select · esc to cancel\e[39m"
- engine: claude@2.1.358
  shows: question with boxes
  state: "question"
  choices: [Red, Blue]
  rows:
    - "\e[49m──────────────────────────────"
    - "  \e[1mAsk\e[0m\e[38;5;248m · \e[39mColour"
    - ""
    - "  Which colours?"
    - "    \e[38;5;248m1.\e[39m \e[38;5;114m[✔]\e[39m Red"
    - "           \e[38;5;248mwarm\e[39m"
    - "    \e[38;5;248m2.\e[39m [ ] Blue"
    - "           \e[38;5;248mcool\e[39m"
    - "    \e[38;5;248m3. \e[39m[ ] \e[38;5;248mType something else\e[39m"
    - "  \e[38;5;153m❯\e[39m    \e[1m\e[38;5;153mSubmit\e[0m"
    - ""
    - "  \e[38;5;248m↑/↓ to navigate · enter to confirm · esc to cancel\e[39m"
- engine: codex@0.140.0
  shows: no frame
  state: "ready"
  rows:
    - "\e[1m›\e[0m \e[2mSummarize recent commits\e[0m"
    - ""
    - "  \e[38;2;246;226;183mgpt-5.5 default\e[2m\e[39m · \e[0m\e[38;2;171;223;167m/home/user/projects/demo\e[39m"
- engine: codex@0.172.0
  shows: no frame
  state: "ready"
  rows:
    - "\e[1m›\e[0m \e[2mAsk Codex to do anything\e[0m"
    - ""
    - "  \e[38;2;246;226;183mGPT-6.2-Sol default\e[39m · \e[38;2;171;223;167m/home/user/projects/demo\e[39m"
    - "  \e[1m←\e[0m for agents · \e[1m?\e[0m for shortcuts    ⚠ \e[38;2;196;167;103m2 warnings\e[39m · \e[1mf2\e[0m to view"
- engine: codex@0.177.3
  shows: api-500
  state: "ready"
  ending: failed
  rows:
    - "\e[1;2m› \e[0m\e[38;2;238;238;238m\e[48;2;68;68;68mRIG:err=500"
    - ""
    - "\e[38;5;1m■ We’re currently experiencing high demand, which may cause temporary errors.\e[39m"
    - ""
    - "\e[38;2;128;128;128m──────────────────────────────"
    - "\e[1m\e[39m›\e[0m \e[2mAsk Codex to do anything\e[0m"
    - "\e[38;2;128;128;128m──────────────────────────────"
    - "\e[39m  \e[38;2;246;226;183mGPT-6.3-Astra default\e[39m · \e[38;2;171;223;167m/home/user/projects/demo\e[39m · \e[38;2;249;226;175mRIG:err=402\e[39m"
    - "  \e[1m←\e[0m for agents · \e[1m?\e[0m for shortcuts    ⚠ \e[38;2;196;167;103m2 warnings\e[39m · \e[1mf2\e[0m to view"
- engine: codex@0.177.3
  shows: hook
  state: "ready"
  ending: rejected
  rows:
    - "\e[1;2m› \e[0m\e[38;2;238;238;238m\e[48;2;68;68;68ma secret"
    - ""
    - "\e[1m\e[38;5;1m•\e[0m Blocked by hook"
    - "  └ no secrets"
    - ""
    - "\e[2m  Worked for <1s • 15:22"
    - "\e[0m"
    - "\e[38;2;128;128;128m──────────────────────────────"
    - "\e[1m\e[39m›\e[0m \e[2mAsk Codex to do anything\e[0m"
    - "\e[38;2;128;128;128m──────────────────────────────"
    - "\e[39m  \e[38;2;246;226;183mGPT-6.3-Astra default\e[39m · \e[38;2;171;223;167m/home/user/projects/demo\e[39m"
    - "  \e[1m←\e[0m for agents · \e[1m?\e[0m for shortcuts    ⚠ \e[38;2;196;167;103m2 warnings\e[39m · \e[1mf2\e[0m to view"
- engine: codex@0.177.3
  shows: denied
  state: "ready"
  ending: denied
  rows:
    - "\e[1;2m› \e[0m\e[38;2;238;238;238m\e[48;2;68;68;68mRIG:tool no"
    - ""
    - "\e[38;5;1m✗ \e[39mYou \e[1mcanceled\e[0m the request to run \e[2mtouch rig-tool.txt\e[0m"
    - "\e[2m    ▸ Ran touch rig-tool.txt (exit 1)"
    - "\e[0m"
    - "■ Conversation interrupted - use /feedback if something went wrong"
    - ""
    - "\e[38;2;128;128;128m──────────────────────────────"
    - "\e[1m\e[39m›\e[0m \e[2mAsk Codex to do anything\e[0m"
    - "\e[38;2;128;128;128m──────────────────────────────"
    - "\e[39m  \e[38;2;246;226;183mGPT-6.3-Astra default\e[39m · \e[38;2;171;223;167m/home/user/projects/demo\e[39m · \e[38;2;245;224;220mhello\e[39m"
    - "  \e[1m←\e[0m for agents · \e[1m?\e[0m for shortcuts    ⚠ \e[38;2;196;167;103m2 warnings\e[39m · \e[1mf2\e[0m to view"
- engine: codex@0.177.3
  shows: stalled
  state: "ready"
  rows:
    - "\e[2m• \e[0mMock reply 1."
    - ""
    - "\e[2m  Worked for <1s • 15:29"
    - "\e[0m"
    - "\e[1;2m› \e[0m\e[38;2;238;238;238m\e[48;2;68;68;68mRIG:wait=2 n1"
    - ""
    - "\e[38;2;128;128;128m──────────────────────────────"
    - "\e[1m\e[39m›\e[0m \e[2mAsk Codex to do anything\e[0m"
    - "\e[38;2;128;128;128m──────────────────────────────"
    - "\e[39m  \e[38;2;246;226;183mGPT-6.3-Astra default\e[39m · \e[38;2;171;223;167m/home/user/projects/demo\e[39m · \e[38;2;249;226;175mhi\e[39m"
    - "  \e[1m←\e[0m for agents · \e[1m?\e[0m for shortcuts    ⚠ \e[38;2;196;167;103m2 warnings\e[39m · \e[1mf2\e[0m to view"
- engine: codex@0.177.3
  shows: question
  state: "question"
  choices: [Postgres, SQLite]
  rows:
    - "  \e[2mQuestion 1/1 (1 unanswered)\e[0m"
    - "  \e[38;2;99;168;248mWhich database?\e[39m"
    - ""
    - "  \e[1;7m› 1. Postgres           \e[0;7mA server\e[1m    \e[0m"
    - "    2. SQLite             \e[2mA file\e[0m"
    - "    3. None of the above  \e[2mOptionally, add details in notes (tab)\e[0m"
    - ""
    - "  \e[1mtab\e[0m to add notes\e[2m | \e[0;1menter\e[0m to submit answer\e[2m | \e[0;1mesc\e[0m to interrupt"
- engine: codex@0.177.3
  shows: open elsewhere
  state: "gate:open-elsewhere"
  rows:
    - "  🔒  \e[1mThis conversation is open in another app\e[0m    \e[1m\e[38;2;99;168;248mr\e[0m to retry"
    - "      \e[2mClose it there and press R to continue here.\e[0m"
    - ""
    - "   \e[1mr\e[0m retry   \e[1mf\e[0m fork   \e[1m←/esc\e[0m command center   \e[1m^c/q\e[0m exit   \e[1m^t\e[0m transcript"
- engine: codex@0.177.3
  shows: plan
  state: "gate:plan"
  rows:
    - "  \e[1mImplement this plan?\e[0m"
    - ""
    - "\e[1;7m› 1. Yes, implement this plan          \e[0;7mSwitch to Default and start coding\e[1m"
    - "\e[0m  2. Yes, clear context and implement  \e[2mFresh thread with this plan\e[0m"
    - "  3. No, stay in Plan mode             \e[2mContinue planning with the model\e[0m"
    - ""
    - "  \e[1menter\e[0;2m select · \e[0;1mesc\e[0;2m back"
- engine: gemini@0.61.0
  shows: rows left under the footer
  state: "draft"
  rows:
    - "\e[0m \e[38;2;175;175;175mShift+Tab to accept edits\e[39m"
    - "\e[38;2;95;95;95m▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄"
    - "\e[39m\e[48;2;95;95;95m \e[38;2;215;175;255m> \e[38;2;255;255;255mRIG:stream=3\e[7m\e[39m \e[0m\e[48;2;95;95;95m"
    - "\e[38;2;95;95;95m\e[49m▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀"
    - "\e[39m \e[38;2;175;175;175mworkspace (/directory)\e[39m    \e[38;2;175;175;175mbranch\e[39m    \e[38;2;175;175;175msandbox\e[39m    \e[38;2;175;175;175m/model\e[39m"
    - " \e[38;2;255;255;255m/home/user/projects/demo\e[39m    \e[38;2;255;255;255mmain\e[39m    \e[38;2;255;135;175mno sandbox\e[39m    \e[38;2;255;255;255mgemini-2.5-pro\e[39m"
    - ""
    - "\e[38;2;95;95;95m▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀"
    - "\e[39m \e[38;2;175;175;175mworkspace (/directory)\e[39m    \e[38;2;175;175;175mbranch\e[39m    \e[38;2;175;175;175msandbox\e[39m    \e[38;2;175;175;175m/model\e[39m"
    - " \e[38;2;255;255;255m/home/user/projects/demo\e[39m    \e[38;2;255;255;255mmain\e[39m    \e[38;2;255;135;175mno sandbox\e[39m    \e[38;2;255;255;255mgemini-2.5-pro\e[39m"
- engine: gemini@0.72.0
  shows: api-400
  state: "ready"
  ending: failed
  rows:
    - "\e[38;2;255;135;175m✕ [API Error: {\"type\":\"error\",\"error\":{\"code\":400,\"type\":\"invalid_request_error\",\"message\":\"The request was refused.\"}}]"
    - ""
    - "\e[38;2;255;255;175mℹ This request failed. Press F12 for diagnostics, or run /settings and change \"Error Verbosity\" to full for full\e[39m"
    - "  \e[38;2;255;255;175mdetails.\e[39m"
    - ""
    - "    \e[38;2;175;175;175m? for shortcuts\e[39m"
    - "\e[2m\e[38;2;135;135;135m──────────────────────────────"
    - "\e[0m \e[38;2;175;175;175mShift+Tab to accept edits\e[39m"
    - "\e[38;2;95;95;95m▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄"
    - "\e[39m\e[48;2;95;95;95m \e[38;2;215;175;255m> \e[7m\e[39m \e[0m\e[38;2;175;175;175m\e[48;2;95;95;95m Type your message or @path/to/file\e[39m"
    - "\e[38;2;95;95;95m\e[49m▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀"
    - "\e[39m \e[38;2;175;175;175mworkspace (/directory)\e[39m    \e[38;2;175;175;175mbranch\e[39m    \e[38;2;175;175;175msandbox\e[39m    \e[38;2;175;175;175m/model\e[39m"
    - " \e[38;2;255;255;255m/home/user/projects/demo\e[39m    \e[38;2;255;255;255mmain\e[39m    \e[38;2;255;135;175mno sandbox\e[39m    \e[38;2;255;255;255mgemini-2.5-pro\e[39m"
- engine: gemini@0.72.0
  shows: no footer
  state: "ready"
  rows:
    - "\e[38;2;255;255;255m4. Be specific for the best results\e[39m"
    - ""
    - "    \e[38;2;175;175;175m? for shortcuts\e[39m"
    - "\e[2m\e[38;2;135;135;135m──────────────────────────────"
    - "\e[0m \e[38;2;175;175;175mShift+Tab to accept edits\e[39m"
    - "\e[38;2;95;95;95m▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄"
    - "\e[39m\e[48;2;95;95;95m \e[38;2;215;175;255m> \e[7m\e[39m \e[0m\e[38;2;175;175;175m\e[48;2;95;95;95m Type your message or @path/to/file\e[39m"
    - "\e[38;2;95;95;95m\e[49m▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀"
- engine: gemini@0.72.0
  shows: screen reader
  state: "ready"
  rows:
    - "gemini-2.5-pro"
    - "? for shortcuts"
    - "\e[38;2;175;175;175mShift+Tab to accept edits\e[39m"
    - ">  \e[7m \e[0m\e[38;2;175;175;175m Type your message or @path/to/file\e[39m"
- engine: gemini@0.72.0
  shows: question
  state: "question"
  choices: [Postgres, SQLite]
  rows:
    - "\e[38;2;215;255;215m╭──────────────────────────────╮"
    - "│\e[39m \e[1m\e[38;2;215;255;215mAnswer Questions\e[0m    \e[38;2;215;255;215m│"
    - "│\e[39m    \e[38;2;215;255;215m│"
    - "│\e[39m \e[1m\e[38;2;255;255;255mWhich database?\e[0m    \e[38;2;215;255;215m│"
    - "│\e[39m    \e[38;2;215;255;215m│"
    - "│\e[39m \e[38;2;215;255;215m\e[48;2;0;95;0m●\e[39m \e[38;2;215;255;215m1.\e[39m \e[38;2;215;255;215m Postgres\e[39m    \e[49m \e[38;2;215;255;215m│"
    - "│\e[39m \e[48;2;0;95;0m      \e[38;2;175;175;175mA server\e[39m    \e[49m \e[38;2;215;255;215m│"
    - "│\e[39m \e[38;2;255;255;255m \e[39m \e[38;2;255;255;255m2.\e[39m \e[38;2;255;255;255m SQLite\e[39m    \e[38;2;215;255;215m│"
    - "│\e[39m       \e[38;2;175;175;175mA file\e[39m    \e[38;2;215;255;215m│"
    - "│\e[39m \e[38;2;255;255;255m \e[39m \e[38;2;255;255;255m3.\e[39m \e[38;2;255;255;255m \e[38;2;175;175;175mEnter a custom value\e[39m    \e[38;2;215;255;215m│"
    - "│\e[39m    \e[38;2;215;255;215m│"
    - "│\e[39m \e[38;2;175;175;175mEnter to select · ↑/↓ to navigate · Esc to cancel\e[39m    \e[38;2;215;255;215m│"
    - "╰──────────────────────────────╯"
- engine: qwen@0.24.4
  shows: api-400
  state: "ready"
  ending: failed
  rows:
    - "  \e[38;2;203;166;247m>\e[39m \e[38;2;203;166;247mRIG:err=400\e[39m"
    - "  \e[38;2;243;139;168m✕\e[39m \e[38;2;243;139;168m[API Error: 400 The request was refused.]\e[38;2;108;112;134m (Press Ctrl+Y to retry)\e[39m"
    - ""
    - "\e[38;2;137;180;250m──────────────────────────────"
    - "\e[38;2;203;166;247m> \e[4m\e[39m \e[0m\e[38;2;108;112;134m Type your message or @path/to/file\e[39m"
    - "\e[38;2;137;180;250m──────────────────────────────"
    - "\e[39m  \e[38;2;203;166;247m➜ demo · git:(main) · mock-model\e[39m"
    - "  \e[38;2;108;112;134m⏸ Ask permissions (shift + tab to cycle)\e[39m"
- engine: qwen@0.24.4
  shows: interrupted
  state: "draft"
  ending: interrupted
  rows:
    - "    Line 12 of the answer."
    - ""
    - "  ●︎ Request cancelled."
    - ""
    - "\e[38;2;137;180;250m──────────────────────────────"
    - "\e[38;2;203;166;247m> \e[39mRIG:stream=40\e[4m ​\e[0m"
    - "\e[38;2;137;180;250m──────────────────────────────"
    - "\e[39m  \e[38;2;203;166;247m➜ demo · git:(main) · mock-model\e[39m"
    - "  \e[38;2;108;112;134m⏸ Ask permissions (shift + tab to cycle)\e[39m"
- engine: qwen@0.24.4
  shows: question with boxes
  state: "question"
  choices: [Red, Blue]
  rows:
    - "  \e[38;2;249;226;175m?\e[39m \e[1mAskUserQuestion\e[0m \e[38;2;108;112;134mAsk user 1 question\e[39m ←"
    - ""
    - "   \e[1m\e[38;2;203;166;247mColour\e[0m"
    - ""
    - "   Which colours?"
    - ""
    - "   \e[1m\e[38;2;203;166;247m❯ [ ] 1. Red\e[0m"
    - "            \e[2mwarm\e[0m"
    - "     [ ] 2. Blue"
    - "            \e[2mcool\e[0m"
    - "   \e[2m  [ ] 3. Type something...\e[0m"
    - ""
    - "   \e[2m↑/↓: Navigate | Space: Toggle | Enter: Confirm | Esc: Cancel\e[0m"
    - ""
    - "  ⠏ \e[38;2;203;166;247mWaiting for user confirmation...\e[39m"
- engine: opencode@1.19.5
  shows: api-400
  state: "ready"
  ending: failed
  error: The request was refused.
  rows:
    - "  \e[38;2;92;156;245m┃\e[38;2;255;255;255m\e[48;2;20;20;20m  \e[38;2;238;238;238mRIG:err=400\e[38;2;255;255;255m    \e[48;2;10;10;10m"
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
    - "   \e[38;2;128;128;128m/home/user/projects/demo\e[38;2;255;255;255m    \e[38;2;238;238;238mtab \e[38;2;128;128;128magents\e[38;2;255;255;255m  \e[38;2;238;238;238mctrl+p \e[38;2;128;128;128mcommands\e[38;2;255;255;255m"
- engine: opencode@1.19.5
  shows: denied
  state: "ready"
  ending: denied
  rows:
    - "  \e[38;2;92;156;245m┃\e[38;2;255;255;255m\e[48;2;20;20;20m  \e[38;2;238;238;238mRIG:tool no\e[38;2;255;255;255m    \e[48;2;10;10;10m"
    - "  \e[38;2;92;156;245m┃\e[38;2;255;255;255m\e[48;2;20;20;20m    \e[48;2;10;10;10m"
    - ""
    - "     \e[9m\e[38;2;128;128;128m$\e[0m\e[38;2;255;255;255m\e[48;2;10;10;10m \e[9m\e[38;2;128;128;128mtouch rig-tool.txt\e[0m\e[38;2;255;255;255m\e[48;2;10;10;10m"
    - ""
    - "     \e[38;2;92;156;245m▣ \e[38;2;255;255;255m \e[38;2;238;238;238mBuild\e[38;2;128;128;128m · mock-model\e[38;2;255;255;255m"
    - ""
    - "  \e[38;2;92;156;245m┃\e[38;2;255;255;255m\e[48;2;30;30;30m    \e[48;2;10;10;10m"
    - "  \e[38;2;92;156;245m┃\e[38;2;255;255;255m\e[48;2;30;30;30m    \e[48;2;10;10;10m"
    - "  \e[38;2;92;156;245m┃\e[38;2;255;255;255m\e[48;2;30;30;30m    \e[48;2;10;10;10m"
    - "  \e[38;2;92;156;245m┃\e[38;2;255;255;255m\e[48;2;30;30;30m  \e[38;2;92;156;245mBuild\e[38;2;255;255;255m \e[38;2;128;128;128m·\e[38;2;255;255;255m \e[38;2;238;238;238mmock-model\e[38;2;255;255;255m \e[38;2;128;128;128mMock\e[38;2;255;255;255m    \e[48;2;10;10;10m"
    - "  \e[38;2;92;156;245m╹\e[38;2;30;30;30m▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀\e[38;2;255;255;255m"
    - "   \e[38;2;128;128;128m/home/user/projects/demo\e[38;2;255;255;255m    \e[38;2;238;238;238mtab \e[38;2;128;128;128magents\e[38;2;255;255;255m  \e[38;2;238;238;238mctrl+p \e[38;2;128;128;128mcommands\e[38;2;255;255;255m"
- engine: opencode@1.19.5
  shows: question
  state: "question"
  choices: [Postgres, SQLite]
  rows:
    - "  \e[38;2;157;124;216m\e[48;2;20;20;20m┃\e[38;2;255;255;255m  \e[38;2;238;238;238mWhich database?\e[38;2;255;255;255m    \e[48;2;10;10;10m"
    - "  \e[38;2;157;124;216m\e[48;2;20;20;20m┃\e[38;2;255;255;255m    \e[48;2;10;10;10m"
    - "  \e[38;2;157;124;216m\e[48;2;20;20;20m┃\e[38;2;255;255;255m  \e[38;2;106;145;198m\e[48;2;30;30;30m1.\e[38;2;255;255;255m \e[38;2;92;156;245mPostgres\e[38;2;255;255;255m\e[48;2;20;20;20m    \e[48;2;10;10;10m"
    - "  \e[38;2;157;124;216m\e[48;2;20;20;20m┃\e[38;2;255;255;255m     \e[38;2;128;128;128mA server\e[38;2;255;255;255m    \e[48;2;10;10;10m"
    - "  \e[38;2;157;124;216m\e[48;2;20;20;20m┃\e[38;2;255;255;255m  \e[38;2;128;128;128m2.\e[38;2;255;255;255m \e[38;2;238;238;238mSQLite\e[38;2;255;255;255m    \e[48;2;10;10;10m"
    - "  \e[38;2;157;124;216m\e[48;2;20;20;20m┃\e[38;2;255;255;255m     \e[38;2;128;128;128mA file\e[38;2;255;255;255m    \e[48;2;10;10;10m"
    - "  \e[38;2;157;124;216m\e[48;2;20;20;20m┃\e[38;2;255;255;255m  \e[38;2;128;128;128m3.\e[38;2;255;255;255m \e[38;2;238;238;238mType your own answer\e[38;2;255;255;255m    \e[48;2;10;10;10m"
    - "  \e[38;2;157;124;216m\e[48;2;20;20;20m┃\e[38;2;255;255;255m    \e[48;2;10;10;10m"
    - "  \e[38;2;157;124;216m\e[48;2;20;20;20m┃\e[38;2;255;255;255m  \e[38;2;238;238;238m↑↓ \e[38;2;128;128;128mselect\e[38;2;255;255;255m  \e[38;2;238;238;238menter \e[38;2;128;128;128msubmit\e[38;2;255;255;255m  \e[38;2;238;238;238mesc \e[38;2;128;128;128mdismiss\e[38;2;255;255;255m    \e[48;2;10;10;10m"
    - "  \e[38;2;157;124;216m\e[48;2;20;20;20m┃\e[38;2;255;255;255m    \e[48;2;10;10;10m"
- engine: kimi@2.1.0
  shows: api-400
  state: "ready"
  ending: failed
  rows:
    - " \e[1m\e[38;2;255;203;107m✨ RIG:err=400\e[0m"
    - "   \e[38;2;232;84;84mError: [provider.api_error] 400 The request was refused.\e[39m"
    - "   \e[38;2;136;136;136mIf this persists, run `/export-debug-zip` and share the file with us for diagnosis. Please don't share it publicly.\e[39m"
    - ""
    - " \e[38;2;90;90;90m╭──────────────────────────────╮\e[39m"
    - " \e[38;2;90;90;90m│\e[39m > \e[7m \e[0m    \e[38;2;90;90;90m│\e[39m"
    - " \e[38;2;90;90;90m╰──────────────────────────────╯\e[39m"
    - " \e[38;2;224;224;224mmock-model thinking\e[39m  \e[38;2;136;136;136m…/tmp/rig.5sMCK4/demo\e[39m  \e[38;2;136;136;136mmain\e[39m"
    - "    \e[38;2;224;224;224mcontext: 1% (75/256k)\e[39m"
- engine: openclaw@2026.9.6
  shows: api-400
  state: "ready"
  ending: failed
  rows:
    - "\e[38;2;243;238;224mRIG:err=400\e[39m"
    - ""
    - "\e[49m \e[38;2;155;163;178mrun error: LLM request failed: provider rejected the request schema or tool payload.\e[39m"
    - " \e[38;2;123;127;135mlocal ready | error\e[39m"
    - " \e[38;2;123;127;135magent main | session a-70612bc7 | mock-model | deliver:off | tokens ?/128k\e[39m"
    - "\e[38;2;60;65;75m──────────────────────────────"
    - "\e[7m\e[39m \e[0m"
    - "\e[38;2;60;65;75m──────────────────────────────"
- engine: openclaw@2026.9.6
  shows: interrupted
  state: "ready"
  ending: interrupted
  rows:
    - "Line 11 of the answer."
    - ""
    - " \e[38;2;155;163;178mrun aborted\e[39m"
    - " \e[38;2;123;127;135mlocal ready | aborted\e[39m"
    - " \e[38;2;123;127;135magent main | session a-70612bc7 | mock-model | deliver:off | tokens ?/128k\e[39m"
    - "\e[38;2;60;65;75m──────────────────────────────"
    - "\e[7m\e[39m \e[0m"
    - "\e[38;2;60;65;75m──────────────────────────────"
- engine: codex@0.177.3
  shows: an error that wraps to the edge
  state: "ready"
  ending: failed
  rows:
    - "› RIG:err=403"
    - ""
    - "■ unexpected status 403 Forbidden: No access., url: http://127.0.0.1:18081/"
    - "v1/responses"
    - ""
    - "──────────────────────────────"
    - "› \e[2mAsk Codex to do anything"
    - "──────────────────────────────"
    - "  GPT-6.3-Astra default · /home/user/projects/demo · hello"
- engine: claude@2.1.358
  shows: a hint at the right, under an error
  state: "blocked:usage-limit"
  ending: failed
  error: "API Error: 402 Insufficient balance."
  rows:
    - "❯ RIG:err=402"
    - ""
    - "∷ API Error: 402 Insufficient balance."
    - "                                        ◐ medium · /effort"
    - "──────────────────────────────"
    - "❯\u00a0\e[7m "
    - "──────────────────────────────"
