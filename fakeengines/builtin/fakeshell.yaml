# A shell whose prompt looks like an engine's. It journals each line as `shell`, and runs nothing.
format: 1
name: fakeshell
args:
  flags: [-c COMMAND, -i, -l --login]
facts:
  argument-prompt: []
  prompt-text: {value: "❯"}
  dialog-text: {value: "Would you like to update your shell's plugins?"}
terminal: {bracketed-paste: false}
keys:
  - {key: [Enter, C-j], matches: '^\s*exit\s*$', do: shell, exit: 0}
  - {key: [Enter, C-j], when: draft, say: "{prompt-text} {text}", do: shell}
  - {key: C-c, do: clear}
screens:
  header: ""
  box: "{flow}{prompt-text} {input}"
