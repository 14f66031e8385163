# Claude Code 2.1.358, full-screen and inline, and 2.0.76.
format: 1
name: claude
programs: [claude, claude-code]
launch:
  # An id of its own lets an agent resume its conversation, and not a neighbour's in the same directory.
  command: [claude, --session-id, "{uuid}"]
  resume: [claude, --resume, "{uuid}"]
  resume-args: [--continue]
  one-shot: [claude, -p, --, "{prompt}"]
  skip-permissions: [--dangerously-skip-permissions]
inputs:
  # Past prompts and menus put an ordinary space after the marker.
  - {top: '^──', marker: '^[❯!]\x{a0}', bottom: '^──', placeholder: '^(Try "|Press up to edit)', holds-cursor: true}
  # A tall draft scrolls, and takes the marker with it.
  - {top: '^─+ ↑ \d+ more ', marker: '^  ', bottom: '^──', holds-cursor: true}
  - {top: '^──', marker: '^>[\x{a0} ]', bottom: '^──', placeholder: '^(Try "|Press up to edit)'}
transcript: {entry: '^\S', prompt: '^[❯>] ', reply: '^[●⏺∷] |^✻ \pL+ for \d'}
states:
  # With a draft in the input, an approval has no selection and takes no key.
  - {is: approval, marker: '^❯', faded: true, above: '\d\. No\b.*\n +Send or clear your message to(?s:.{0,250})$'}
  - {is: busy, footer: '(?m)(^ *|· )esc to interrupt'}
  - {is: busy, entry: '^[·✢✳✶✻✽*] (\S[^\n]*…|(?s:.*)[Rr]etrying\s+in)'}
  # While a reply streams under a draft, or in a narrow pane, only the marker's colour shows it.
  - {is: busy, marker: '^❯', faded: true}
  - {is: "blocked:usage-limit", footer: '(?m)^  ⚠ Usage limit reached'}
  - {is: "blocked:login", entry: '(^∷ |^[❯>] (?s:.*)\n  ⎿[ \x{a0}]+)(Not logged in|Invalid API key|OAuth token|[^\n]*Please run /login)'}
  - {is: "blocked:usage-limit", entry: '(^∷ |^[❯>] (?s:.*)\n  ⎿[ \x{a0}]+)(You.ve hit your|Automatic continue cancelled|You.re out of|[\w -]*limit reached|Credit balance is too low)'}
  - {is: draft, marker: '^!'}
menu: {marker: '^[│ ]+❯ (✔ )?'}
dialogs:
  # It drops keys for the first 100 to 200 ms.
  - {is: "gate:trust", option: '^Yes, I trust this folder', accept: '^Yes', deaf-for: 250ms}
  - {is: "gate:trust", option: '^Yes, proceed$', text: 'Do you trust the files', accept: '^Yes'}
  - {is: "gate:bypass", option: '^Yes, I accept', accept: '^Yes'}
  - {is: "gate:theme", option: '^(Auto \(match|Dark mode|Light mode)', accept: '.'}
  - {is: "gate:security-notes", text: 'Security notes', hint: 'Press Enter to continue…?$', key: Enter}
  - {is: "gate:mcp", option: '^Use this MCP server', accept: '^Use this MCP server', decline: '^Continue without'}
  - {is: "gate:imports", option: '^Yes, allow external', accept: '^Yes', decline: '^No'}
  - {is: "gate:apikey", option: '^No \(recommended\)', accept: '^Yes', decline: '^No'}
  - {is: "gate:auto-mode", option: '^Yes, set auto mode', accept: '^Yes', decline: '^No'}
  - {is: "gate:bad-settings", option: '^Continue without these', accept: '^Continue without'}
  - {is: "gate:login", option: '^Claude account with'}
  - {is: "blocked:usage-limit", option: '^Stop and wait for'}
  - {is: approval, option: '^Yes', text: '(Do you want|Would you like) to', hint: '(?i)esc to cancel$', above-input: true, deaf-for: 350ms}
  - {is: approval, option: '^Yes', text: '(Do you want|Would you like) to', deaf-for: 350ms}
paste:
  bracketed: true
  chip: '\[Pasted text #\d+( \+\d+ lines?)?\]'
  guards:
    - {match: '^!', prefix: " "}
    - {match: '^\s*/[^\s/]*(\s|$)', prefix: '\'}
    # Enter after a backslash is a newline, and after @name it picks a completion.
    - {match: '(\\|(^|\s)@\S*)$', space: true}
keys: {queue: Enter}
