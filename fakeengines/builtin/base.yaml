# The defaults of every fake. A fake's own file is read on top of this one.
format: 1
version: 1.0.0
facts:
  # The interpreter reads these five.
  argument-prompt: {value: "{args}"}
  one-shot: []
  unattended: []
  chdir: []
  worktree-branch: []
  # A protocol reads these. After `renew`, the session is `fresh-session`.
  resumed: []
  session-word: []
  fresh-session: {value: "{uuid}"}
  session: {value: "{uuid}"}
  # Settings set these.
  root: []
  survey: []
  ignore-typing: []
  vim: []
  picker: []
  rewind: []
  status-line: []
  dialog-text: {value: Before you go on}
terminal: {bracketed-paste: true, cursor: true}
start: {delay: 10ms}
menu:
  row: "{if selected}{cursor}>{else} {end} {n}. {hang}{option}"
  digits: confirm
dialogs:
  approval:
    state: approval
    screen: |
      {>transcript}
      Run {tool}?
      {>menu}
    options:
      - {label: "Yes", keys: y, do: approve}
      - {label: "No", keys: [n, Escape], do: decline}
  ask:
    state: question
    screen: |
      {>transcript}
      {tool}
      {>menu}
    options:
      - {label: Something else, typed: true, do: answer}
    keys: {key: [Escape, C-c], choose: Escape, do: decline}
  limit:
    state: blocked
    screen: |
      {>transcript}

       What do you want to do?

       {>menu}

       Enter to confirm · Esc to cancel
    options:
      - {label: Upgrade your plan}
      - {label: Stop and wait for limit to reset, keys: Escape}
  unknown:
    screen: |2

       <bold>{dialog-text}</>

       This screen is new, and no profile describes it.

       {>menu}

       Enter to confirm · Esc to cancel
    options:
      - {label: Erase my settings}
      - {label: Not now, keys: Escape}
  question:
    screen: "{dialog-text} [Y/n] {cursor}"
    keys:
      - {key: [y, Y, Enter], choose: "Yes"}
      - {key: [Text, Paste], choose: "No"}
  rewind:
    screen: |
      {>transcript}

       <bold>Rewind</>
       {>menu}
    options:
      - {label: Restore the conversation, do: forget}
      - {label: Never mind, keys: Escape}
input:
  tab: "\t"
  trim: both
  placeholder-style: dim
  collapse: {as: "[Pasted {chars} chars]"}
overrides:
  - {key: Text, when: ignore-typing, do: drop}
  - {key: ["0", "1", "2", "3"], when: survey, set: {survey: ""}, do: drop}
  - {key: Escape, when: vim=insert, set: {vim: normal}}
  - {key: [i, a], when: vim=normal, set: {vim: insert}}
  - {key: Text, when: vim=normal, do: drop}
  - {key: Escape, when: rewind armed=Escape, open: rewind}
  - {key: Escape, when: rewind !draft !busy, do: arm}
  - {key: Tab, when: suggestion !draft, do: adopt}
  - {key: Enter, when: burst, do: newline}
  - {key: Enter, when: picker, matches: '@\S+$', do: space}
  - {key: Enter, when: warming, matches: ^/, do: [drop, clear]}
keys:
  - {key: [Text, Paste], do: insert}
  - {key: Enter, do: submit}
  - {key: [C-j, M-Enter, S-Enter], do: newline}
  - {key: BSpace, do: backspace}
  - {key: DC, do: delete}
  - {key: [Left, C-b], do: left}
  - {key: [Right, C-f], do: right}
  - {key: [Home, C-a], do: home}
  - {key: [End, C-e], do: end}
  - {key: C-u, do: clear-line}
  - {key: C-k, do: clear-rest}
  - {key: C-w, do: clear-word}
  - {key: [Escape, C-c], when: busy, do: interrupt}
  - {key: C-c, when: draft, do: clear}
  - {key: [C-c, C-d], when: "!draft", exit: 0}
turn: {for: 30ms, reply: Done., busy: queue}
at:
  launch:
    - {when: --version, print: "{name} {version}\n", exit: 0}
    - {when: --help, print: "{usage-text}", exit: 0}
    - {when: usage-error, print: "{name}: {usage-error}\n", exit: 2}
    - {when: missing-file !lacked, print: "{name}: no such file: {missing-file}\n", exit: 1}
  ready:
    - {when: one-shot !text, print: "{name}: no prompt was given\n", exit: 1}
screens:
  main: |
    {>header}
    {>transcript}
    {>status}
    {>queue}
    {>survey}
    {>box}
    {>footer}
    {>extra}
  header: "{name} {version}"
  status: "{if working}{spin -|/}{if retrying} Retrying{else} Working{end} (esc to interrupt)"
  box: "> {hang}{input}"
  footer: ""
  starting: ""
  dialog: |
    {dialog}
    {>menu}
  survey: |
    {if survey}<cyan>●</> <bold>How is this session going? (optional)</>
    {if survey}  <cyan>1:</> Bad  <cyan>2:</> Fine  <cyan>3:</> Good  <cyan>0:</> Dismiss
  extra: |
    {if status-line|ticks}{cut}  {status-line} {ticks}
    {if vim=insert}  -- INSERT --
  # Entries of the transcript.
  prompt: "> {hang}{text}"
  queued: "Queued: {hang}{text}"
  reply: "{text}"
  tool: "Ran {text}"
  called: "Called {text}"
  wrote: "Wrote {text}"
  output: "  {hang}{text}"
  answered: "Answered: {hang}{text}"
  delegated: "Started in the background: {text}"
  pending: ""
  reported: "Finished in the background: {text}"
  compacted: Conversation compacted.
  done: ""
  interrupted: Interrupted.
  refused: "Refused: {refusal}"
  error: "Error: the model answered {error}."
  limit: You have reached your usage limit.
  suspended: "{name} is suspended.\n"
  # What a one-shot run prints.
  result: "{if error}Error: the model answered {error}.{else}{reply}{end}\n"
