# Command lines whose exit status `probe` compares. An engine's lines run in order, in one git repository.
# They state no expected value: the real engine gives that.
format: 1
engines:
  claude:
    help: [mcp, mcp add, mcp add-json, mcp list, mcp get, mcp remove]
    lines:
      - claude -V
      - claude -p hi --output-format bogus
      - claude -p hi --permission-mode default
      - claude -p hi --permission-mode bogus
      - claude -p hi --max-turns many
      - claude -p hi --max-thinking-tokens 2000
      - claude -p hi --model
      - claude -p hi --verbose=yes
      - claude -p hi --tmux
      - claude -p hi --replay-user-messages
      - claude -p hi --include-partial-messages
      - claude -p hi --include-partial-messages --output-format stream-json --verbose | grep '"stream_event".*"text_delta"\|"text_delta".*"stream_event"'
      - claude -p hi --agent-id a@t --agent-name a --team-name t --agent-color red
      - claude -p hi --mcp-config missing.json
      - claude -p hi --settings missing.json
      - claude -p hi --settings '{bad}'
      - claude -p hi --append-system-prompt-file missing.md
      - claude -p hi --add-dir missing
      - claude -p hi --setting-sources bogus
      - claude -p hi --session-id 11111111-1111-4111-8111-111111111111 --name mine
      - claude -p hi --session-id 11111111-1111-4111-8111-111111111111
      - claude -p hi --resume 11111111-1111-4111-8111-111111111111 --session-id 21111111-1111-4111-8111-111111111111
      - claude -p hi --resume mine --output-format json | grep 11111111-1111
      - claude -p hi --resume nobody
      - claude -p hi --resume
      - mkdir empty && cd empty && claude -p hi --continue
      - test -e ~/.claude/history.jsonl
      - echo '{}' >s.json && claude -p hi -w team/one --settings s.json && git worktree list | grep 'worktrees/team+one .*worktree-team+one. locked'
      - cd .claude/worktrees/team+one && claude -p hi -w two && test -d ../two
      - claude -p hi -w ../outside
      - d=/$(printf %0220d 0) && mkdir .$d && cd .$d && claude -p hi && ls ~/.claude/projects | grep -E '^.{200}-[0-9a-z]{1,6}$'
      - claude mcp
      - claude mcp add board
      - claude mcp add -e A=b board -- tmuxsim probe-server /dev/null
      - claude mcp add board -e A=b -- tmuxsim probe-server /dev/null
      - claude mcp add board -- true
      - claude mcp add -s project gone -- no-such-program && grep no-such-program .mcp.json
      - claude mcp add-json -s user json '{"command":"no-such-program"}'
      - claude mcp list | grep 'board. tmuxsim probe-server /dev/null - .* Connected'
      - claude mcp list | grep 'json. .* Failed to connect'
      - cd empty && claude mcp get board
      - claude mcp remove board
      - claude mcp remove nobody
  codex:
    help: [exec, exec resume, resume, login, mcp, mcp add, mcp list, mcp get, mcp remove]
    lines:
      - codex exec -a never hi
      - codex -a never exec hi
      - codex -a on-failure exec hi
      - codex -a never --yolo exec hi
      - codex exec --yolo -s read-only hi
      - codex exec -s bogus hi
      - codex exec --full-auto hi
      - codex exec --search hi
      - codex exec --thread-source cli hi
      - codex exec -m a -m b hi
      - codex -m a e -m b hi
      - codex exec hi there
      - codex exec '- hi'
      - codex exec -C missing hi
      - codex exec --output-schema missing.json hi
      - codex exec -c bad hi
      - codex exec -o last hi && test -s last
      - codex exec resume --last hi
      - codex exec resume -s read-only --last hi
      - codex --json
      - codex --skip-git-repo-check
      - test -e ~/.codex/history.jsonl
      - codex login status
      - codex mcp
      - codex mcp add board
      - codex mcp add board --url http://127.0.0.1:1 -- true
      - codex mcp add board --env A -- true
      - codex mcp add board --env A=b -- tmuxsim probe-server /dev/null && grep -F '[mcp_servers.board]' ~/.codex/config.toml
      - codex mcp add other -- true
      - codex mcp add board -- tmuxsim probe-server again
      - codex mcp list | grep 'board  *tmuxsim  *probe-server again .* enabled'
      - codex mcp list --json | grep '"name". *"other"'
      - codex mcp remove board
      - codex mcp get board
  copilot:
    help: [mcp, mcp add, mcp list]
    lines:
      - copilot version
      - copilot hi
      - copilot -p hi -i hi
      - copilot -p '- hi'
      - copilot -p hi --output-format bogus
      - copilot -p hi --model a --model claude-sonnet-4.5 --effort low --no-ask-user --allow-all-paths
      - copilot -p hi --continue --resume x
      - copilot -p hi -C missing
      - copilot -p hi --add-dir missing
      - copilot -p hi --additional-mcp-config @missing.json
      - copilot -p hi --session-id bad
      - copilot mcp
      - copilot mcp add board
      - copilot mcp add --env A=b board -- tmuxsim probe-server /dev/null && grep probe-server ~/.copilot/mcp-config.json
      - copilot mcp add board -- true
      - copilot mcp list | grep 'board (local)'
      - copilot mcp remove board
      - copilot mcp remove nobody
  gemini:
    help: [mcp, mcp add, mcp list, mcp remove]
    lines:
      - gemini -p hi --yolo --approval-mode yolo
      - gemini -p hi extra
      - gemini -p hi -i hi
      - gemini -p hi -o bogus
      - gemini -p hi -m
      - gemini -p hi --outputFormat json --session-id 11111111-1111-4111-8111-111111111111
      - gemini -p hi --session-id 11111111-1111-4111-8111-111111111111
      - gemini -p hi --session-id 21111111-1111-4111-8111-111111111111 --resume latest
      - gemini -p hi --include-directories missing
      - gemini --list-sessions | grep '1\. .*11111111-1111'
      - gemini mcp
      - gemini mcp add board
      - gemini mcp add -e A=b board tmuxsim probe-server /dev/null && grep probe-server .gemini/settings.json
      - gemini mcp add -s user gone no-such-program --flag && grep -e --flag ~/.gemini/settings.json
      - gemini mcp list 2>&1 | grep 'board. tmuxsim probe-server /dev/null (stdio) - Connected'
      - gemini mcp remove board && ! grep board .gemini/settings.json
  kimi:
    lines:
      - kimi hi
      - kimi -p hi --auto
      - kimi -p hi --plan
      - kimi -p hi --yes
      - kimi -p hi --output-format json
      - kimi -p hi --output-format stream-json
      - kimi --output-format text
      - kimi --yolo --auto
      - kimi -p hi -c -S x
      - kimi -p hi --add-dir missing
  openclaw:
    help: [agent, tui]
    lines:
      - openclaw bogus
      - openclaw tui -m hi
      - openclaw agent --local --session s -m hi
      - openclaw agent --local --session-id s
      - echo hi >task.md && openclaw agent --local --session-id s --message-file task.md
  opencode:
    help: [run, export, session, session list, mcp, mcp add]
    lines:
      - opencode run --format bogus hi
      - opencode run --prompt hi
      - opencode run --fork hi
      - opencode run --dir missing hi
      - opencode run hi -f missing.md
      - opencode --yolo -p hi
      - opencode run --thinking --dangerously-skip-permissions 'two words'
      - opencode export $(opencode session list -n 1 | grep -o '^ses_[A-Za-z0-9]*') | grep -F '"\"two words\""'
      - opencode session
      - opencode mcp add board
      - opencode mcp add board --env A=b -- tmuxsim probe-server /dev/null
      - opencode mcp list 2>&1 | grep 'board .*connected'
  pi:
    lines:
      - pi -p hi --mode bogus
      - pi -p hi --mode=json
      - pi -p hi --thinking bogus -nt
      - pi -p hi --model
      - pi -p hi --provider mock
      - pi -p hi --session-id a --continue
      - pi mcp
      - pi mcp bogus
      - pi mcp add board
      - pi mcp add board -- tmuxsim probe-server /dev/null
      - pi mcp list | grep 'board. connected, 1 tool'
      - pi mcp add gone -- no-such-program && pi mcp list
      - pi mcp remove board
      - pi mcp remove nobody
  qwen:
    help: [mcp add, mcp list, mcp remove, sessions, sessions list]
    lines:
      - qwen -p hi --yolo --approval-mode yolo
      - qwen -p hi --approval-mode bogus
      - qwen -p hi extra
      - qwen -p hi --allowed-tools a b --session-id 11111111-1111-4111-8111-111111111111
      - qwen -p hi --session-id 11111111-1111-4111-8111-111111111111
      - qwen -p hi --session-id bad
      - qwen -p hi --fork-session
      - qwen -p hi --mcp-config missing.json
      - qwen sessions list --json | grep '"sessionId":"11111111-1111'
      - qwen mcp
      - qwen mcp add board
      - qwen mcp add -e A=b board tmuxsim probe-server /dev/null && grep probe-server ~/.qwen/settings.json
      - qwen mcp list | grep 'board. tmuxsim probe-server /dev/null (stdio) - Connected'
      - qwen mcp remove board && ! grep board ~/.qwen/settings.json
