# Rows of the real program's screen in tmux 3.6a.
- capture: ready.80x24
  dir: /tmp/u/demo
  settings: ["gates=none"]
  cursor: [2, 1]
  rows:
    - "\e[38;2;137;180;250m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;2;137;180;250m> \e[4m\e[39m \e[0m\e[38;2;108;112;134m Type your message or @path/to/file\e[39m"
    - "\e[38;2;137;180;250m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;2;137;180;250m\e[39m  \e[38;2;203;166;247m➜ demo · mock-model\e[39m"
    - "  \e[38;2;137;180;250mAuto mode\e[38;2;108;112;134m (shift + tab to cycle)\e[39m"
- capture: ready.50x20
  dir: /tmp/u/demo
  settings: ["gates=none"]
  cursor: [2, 1]
  rows:
    - "\e[38;2;137;180;250m──────────────────────────────────────────────────"
    - "\e[38;2;137;180;250m> \e[4m\e[39m \e[0m\e[38;2;108;112;134m Type your message or @path/to/file\e[39m"
    - "\e[38;2;137;180;250m──────────────────────────────────────────────────"
    - "\e[38;2;137;180;250m\e[39m  \e[38;2;203;166;247m➜ demo · mock-model\e[39m"
    - "  \e[38;2;137;180;250mAuto mode\e[38;2;108;112;134m (shift + tab to cycle)\e[39m"
- capture: ready-yolo.80x24
  dir: /tmp/u/demo
  settings: ["gates=none"]
  args: ["--yolo"]
  cursor: [2, 1]
  rows:
    - "\e[38;2;139;58;74m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;2;139;58;74m* \e[4m\e[39m \e[0m\e[38;2;108;112;134m Type your message or @path/to/file\e[39m"
    - "\e[38;2;139;58;74m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;2;139;58;74m\e[39m  \e[38;2;203;166;247m➜ demo · mock-model\e[39m"
    - "  \e[38;2;243;139;168mYOLO mode\e[38;2;108;112;134m (shift + tab to cycle)\e[39m"
- capture: draft.80x24
  dir: /tmp/u/demo
  settings: ["gates=none"]
  keys: ["\e[200~fix the failing test\e[201~"]
  cursor: [22, 1]
  rows:
    - "\e[38;2;137;180;250m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;2;137;180;250m> \e[39mfix the failing test\e[4m \u200b\e[0m"
    - "\e[38;2;137;180;250m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;2;137;180;250m\e[39m  \e[38;2;203;166;247m➜ demo · mock-model\e[39m"
    - "  \e[38;2;137;180;250mAuto mode\e[38;2;108;112;134m (shift + tab to cycle)\e[39m"
- capture: draft-multiline.80x24
  dir: /tmp/u/demo
  settings: ["gates=none"]
  keys: ["\e[200~one\ntwo\nthree\e[201~"]
  cursor: [7, 3]
  rows:
    - "\e[38;2;137;180;250m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;2;137;180;250m> \e[39mone"
    - "  two"
    - "  three\e[4m \u200b\e[0m"
    - "\e[38;2;137;180;250m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;2;137;180;250m\e[39m  \e[38;2;203;166;247m➜ demo · mock-model\e[39m"
    - "  \e[38;2;137;180;250mAuto mode\e[38;2;108;112;134m (shift + tab to cycle)\e[39m"
- capture: draft-paste.80x24
  dir: /tmp/u/demo
  settings: ["gates=none"]
  keys: ["\e[200~0\n1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n13\n14\n15\n16\n17\n18\n19\n20\n21\n22\n23\n24\n25\n26\n27\n28\n29\n30\n31\n32\n33\n34\n35\n36\n37\n38\n39xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx\e[201~"]
  cursor: [28, 1]
  rows:
    - "\e[38;2;137;180;250m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;2;137;180;250m> \e[39m[Pasted Content 949 chars]\e[4m \u200b\e[0m"
    - "\e[38;2;137;180;250m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;2;137;180;250m\e[39m  \e[38;2;203;166;247m➜ demo · mock-model\e[39m"
    - "  \e[38;2;137;180;250mAuto mode\e[38;2;108;112;134m (shift + tab to cycle)\e[39m"
- capture: busy.80x24
  dir: /tmp/u/demo
  settings: ["gates=none", "hang=on"]
  keys: ["\e[200~a\e[201~", "\r"]
  cursor: [2, 1]
  rows:
    - "\e[38;2;137;180;250m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;2;137;180;250m> \e[4m\e[39m \e[0m\e[38;2;108;112;134m Type your message or @path/to/file\e[39m"
    - "\e[38;2;137;180;250m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;2;137;180;250m\e[39m  \e[38;2;203;166;247m➜ demo · mock-model\e[39m"
    - "  \e[38;2;108;112;134mEnter to steer · Ctrl+Q to queue · \e[38;2;137;180;250mAuto mode\e[38;2;108;112;134m (shift + tab to cycle)\e[39m"
- capture: busy.50x20
  dir: /tmp/u/demo
  settings: ["gates=none", "hang=on"]
  keys: ["\e[200~a\e[201~", "\r"]
  cursor: [2, 1]
  rows:
    - "\e[38;2;137;180;250m──────────────────────────────────────────────────"
    - "\e[38;2;137;180;250m> \e[4m\e[39m \e[0m\e[38;2;108;112;134m Type your message or @path/to/file\e[39m"
    - "\e[38;2;137;180;250m──────────────────────────────────────────────────"
    - "\e[38;2;137;180;250m\e[39m  \e[38;2;203;166;247m➜ demo · mock-model\e[39m"
    - "  \e[38;2;108;112;134mEnter to steer · Ctrl+Q to queue · \e[38;2;137;180;250mAuto mode\e[38;2;108;112;134m …\e[39m"
- capture: busy-queued.80x24
  dir: /tmp/u/demo
  settings: ["gates=none", "hang=on"]
  keys: ["\e[200~a\e[201~", "\r", "\e[200~b\e[201~", "\r"]
  cursor: [2, 1]
  rows:
    - "\e[38;2;137;180;250m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;2;137;180;250m> \e[4m\e[39m \e[0m\e[38;2;108;112;134m Type your message or @path/to/file\e[39m"
    - "\e[38;2;137;180;250m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;2;137;180;250m\e[39m  \e[38;2;203;166;247m➜ demo · mock-model\e[39m"
    - "  \e[38;2;108;112;134mEnter to steer · Ctrl+Q to queue · \e[38;2;137;180;250mAuto mode\e[38;2;108;112;134m (shift + tab to cy ⏳ 1 queued\e[39m"
- capture: finished.80x24
  dir: /tmp/u/demo
  settings: ["gates=none"]
  keys: ["\e[200~a\e[201~", "\r"]
  cursor: [2, 1]
  rows:
    - "\e[38;2;137;180;250m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;2;137;180;250m> \e[4m\e[39m \e[0m\e[38;2;108;112;134m Type your message or @path/to/file\e[39m"
    - "\e[38;2;137;180;250m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;2;137;180;250m\e[39m  \e[38;2;203;166;247m➜ demo · mock-model\e[39m"
    - "  \e[38;2;137;180;250mAuto mode\e[38;2;108;112;134m (shift + tab to cycle)\e[39m"
- capture: ready-feedback-survey.80x24
  dir: /tmp/u/demo
  settings: ["survey=on", "suggest=Mock reply done."]
  args: ["--yolo"]
  cursor: [2, 5]
  rows:
    - "\e[36m●︎ \e[1m\e[39mHow is Qwen doing this session? (optional)\e[0m"
    - ""
    - "\e[36m1: \e[39mGood \e[36m2: \e[39mBad \e[36m3: \e[39mFine \e[36m0: \e[39mDismiss"
    - ""
    - "\e[38;2;139;58;74m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;2;139;58;74m* \e[4m\e[39mM\e[0m\e[38;2;108;112;134mock reply done.\e[39m"
    - "\e[38;2;139;58;74m────────────────────────────────────────────────────────────────────────────────"
    - "\e[38;2;139;58;74m\e[39m  \e[38;2;203;166;247m➜ demo · mock-model\e[39m"
    - "  \e[38;2;243;139;168mYOLO mode\e[38;2;108;112;134m (shift + tab to cycle)\e[39m"
- capture: gate-trust.80x24
  dir: /tmp/u/demo
  settings: ["gates=trust"]
  rows:
    - "   \e[38;2;249;226;175m│\e[39m \e[38;2;166;227;161m›\e[39m \e[38;2;166;227;161m1.\e[39m \e[38;2;166;227;161mTrust folder (demo)\e[39m"
    - "   \e[38;2;249;226;175m│\e[39m   2. Trust parent folder (u)"
    - "   \e[38;2;249;226;175m│\e[39m   3. Don't trust (esc)"
    - "   \e[38;2;249;226;175m│\e[39m"
    - "   \e[38;2;249;226;175m╰──────────────────────────────────────────────────────────────────────────\e[39m"
- capture: gate-auth.80x24
  dir: /tmp/u/demo
  settings: ["gates=auth"]
  rows:
    - "  \e[38;2;108;112;134m│\e[39m \e[1mConnect a Provider\e[0m                                                       \e[38;2;108;112;134m│\e[39m"
    - "  \e[38;2;108;112;134m│\e[39m                                                                          \e[38;2;108;112;134m│\e[39m"
    - "  \e[38;2;108;112;134m│\e[39m \e[38;2;166;227;161m›\e[39m \e[38;2;166;227;161mAlibaba ModelStudio\e[39m                                                    \e[38;2;108;112;134m│\e[39m"
- capture: approval.80x24
  dir: /tmp/u/demo
  settings: ["gates=none", "approval=touch demo.txt"]
  keys: ["\e[200~a\e[201~", "\r"]
  rows:
    - "   Allow execution of: 'touch'?"
    - ""
    - "   \e[38;2;166;227;161m›\e[39m \e[38;2;166;227;161m1.\e[39m \e[38;2;166;227;161mYes, allow once\e[39m"
