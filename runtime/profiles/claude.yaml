# Claude Code: full-screen, inline and for screen readers.
format: 1
name: claude
tested: [2.0.76, 2.1.205, 2.1.231, 2.1.268, 2.1.296, 2.1.323, 2.1.358]
programs: [claude, claude-code]
launch:
  # An id of its own lets an agent resume its conversation, and not a neighbour's in the same directory.
  command: [claude, --session-id, "{uuid}"]
  resume: [claude, --resume, "{uuid}"]
  session-args: [--resume, "{uuid}"]
  one-shot: [claude, -p, --session-id, "{uuid}", --, "{prompt}"]
  skip-permissions: [--dangerously-skip-permissions]
record: {source: claude, switches: '^/(clear|new|reset|resume)\b'}
inputs:
  # Past prompts and menus put an ordinary space after the marker.
  # The session's name stands in the top border, and a long one leaves only its end.
  - {top: '^──|^ ?[^ ❯!].* ─$', marker: '^[❯!]\x{a0}', bottom: '^──', placeholder: '^(Try "|Press up to edit)', holds-cursor: true}
  # A tall draft scrolls, and takes the marker with it.
  - {top: '^─+ ↑ \d+ more ', marker: '^  ', bottom: '^──', holds-cursor: true}
  - {top: '^──', marker: '^>[\x{a0} ]', bottom: '^──', placeholder: '^(Try "|Press up to edit)'}
  # For screen readers there is no frame, and the footer stands above. An empty input could be a shell's prompt.
  - marker: '^\$\x{a0} ?'
    unframed: true
    until: '^\[\d+ suggestions?\]'
    holds-cursor: true
    guards: [{match: '(^|\s)@\S*$', suffix: " "}]
  - marker: '^\$  $'
    above: '(?m)^(\pL[\pL ]* on\b|\? for shortcuts|-- [A-Z]+ --|(you|claude|error): |\[[\pL ]*(?i:screen reader)|Claude Code v\d)'
    holds-cursor: true
transcript: {entry: '^\S', prompt: '^([❯>]|you:) ', reply: '^([●⏺∷]|claude:|error:) |^✻ \pL+ for \d'}
states:
  - {is: busy, marker: '^\$', above: '(^|\n|·  )esc to interrupt.*(\n.*){0,2}$'}
  # With a draft in the input, an approval has no selection and takes no key.
  - {is: approval, marker: '^❯', faded: true, above: '\d\. No\b.*\n +Send or clear your message to(?s:.{0,250})$'}
  # A prompt typed on a subagent's view would go to the subagent.
  - {is: "gate:subagent-view", footer: '(?m)^ *(❯ *)?◯ main$'}
  - {is: busy, entry: '^[·✢✳✶✻✽*] Waiting for \d+ background agent'}
  - {is: busy, footer: '(?m)(^ *|· )esc to interrupt'}
  - {is: busy, entry: '^[·✢✳✶✻✽*] (\S[^\n]*…|(?s:.*)[Rr]etrying\s+in)'}
  # While a reply streams under a draft, or in a narrow pane, only the marker's colour shows it.
  - {is: busy, marker: '^❯', faded: true}
  - {is: "blocked:usage-limit", footer: '(?m)^  ⚠ Usage limit reached'}
  - {is: "blocked:login", entry: '(^∷ |^[❯>] (?s:.*)\n  ⎿[ \x{a0}]+)(Not logged in|Invalid API key|OAuth token|[^\n]*Please run /login)'}
  - {is: "blocked:usage-limit", entry: '(^∷ |^[❯>] (?s:.*)\n  ⎿[ \x{a0}]+)(You.ve hit your|Automatic continue cancelled|You.re out of|[\w -]*limit reached|Credit balance is too low|API Error: (402|429|Request rejected \(429\)))'}
  - {is: draft, marker: '^!'}
endings:
  - {is: rejected, entry: '^(∷ |(?s:.*)⎿[ \x{a0}]+)?UserPromptSubmit operation blocked'}
  - {is: denied, entry: '(?m)^ *Did not run \d+ call(?s:.*)⎿[ \x{a0}]+Interrupted ·'}
  - {is: interrupted, entry: '(^∷ |\n  ⎿[ \x{a0}]+)Interrupted( ·| by user)'}
  - {is: failed, entry: '(^∷ |\n  ⎿[ \x{a0}]+)(API Error|Request timed out|Prompt is too long|Failed to authenticate)'}
  # For screen readers, with only the footer's rows after them.
  - {is: interrupted, above: '\nInterrupted ·.*(\n([^yc].*|y[^o].*|c[^l].*)){0,3}$'}
  - {is: failed, above: '\nerror: .*(\n([^yc].*|y[^o].*|c[^l].*)){0,5}$'}
menu:
  marker: '^[│ ]+❯ (✔ )?'
  typed: {asks: '^(Select|Enter) .*\[1-\d+\]|^Enter y/n', several: 'separated|several'}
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
  - is: question
    text: 'Type something|Submit answers|\bAsk( ·|  )'
    hint: '(?i)(to navigate|to select) · .*esc to cancel$'
    deaf-for: 350ms
    ask: {free: '^Type something', submit: '^(Submit|Next)$', review: '1\. Submit answers'}
  - {is: question, hint: &review 'Ready to submit your answers\?.*Submit answers', deaf-for: 350ms, ask: {review: *review}}
  # For screen readers.
  - is: question
    hint: '\d\. Other .*(\[1-\d+\]|Enter text for option)'
    request: ['(?m)^Question: .*\n(> )?(?P<question>(?s:.*?))\n1\. ']
    deaf-for: 350ms
    ask: {free: '^Other$', open-key: Enter, submit-key: Enter}
  - {is: "gate:panel", hint: '(?i)esc to close$', key: Escape}
  - {is: "gate:transcript-view", hint: 'Showing detailed transcript · ctrl\+o to toggle', key: Escape}
  - &approval
    is: approval
    option: '^Yes'
    text: '(Do you want|Would you like) to'
    accept: '^Yes$|^Yes, manually approve'
    decline: '^(No|Tell Claude|Type here to tell)'
    request:
      - '(?m)^(?P<tool>Bash) command.*\n(.+\n){0,3}?╌\n(?P<input>[^╌]+?)\n╌'
      - '(?m)^(?P<tool>Bash) command.*\n(Tip: .*\n)?(Run .*command\n)?(?P<input>.+)'
      - '(?m)^(?P<tool>Edit|Create|Read) file.*\n(?P<input>.+)'
      - '(?m)^(?P<tool>.+) Tool: \(MCP\)\n(?P<input>.+)'
      - '(?m)^Permission Required: (?P<tool>\S+).*\n(> Run .*command\n)?(> )?(?P<input>.+)'
    deaf-for: 350ms
  - {<<: *approval, hint: '(?i)esc to cancel$', above-input: true}
paste:
  bracketed: true
  chip: '\[Pasted text #\d+( \+\d+ lines?)?\]'
  attaches: true
  guards:
    - {match: '^!', prefix: " "}
    - {match: '^\s*/[^\s/]*(\s|$)', prefix: '\'}
    # Enter after a backslash is a newline, and after @name it picks a completion.
    - {match: '(\\|(^|\s)@\S*)$', space: true}
keys: {queue: Enter}
