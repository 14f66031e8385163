format: 1
extends: codex@0.177.3
version: 0.77.0
protocol: codex-0.77
process-name: node
args:
  flags: [
    -V --version, -i --image FILE..., -m --model MODEL, --oss, --local-provider NAME, -p --profile NAME, -C --cd DIR, --add-dir DIR,
    -s --sandbox (read-only|workspace-write|danger-full-access), -a --ask-for-approval (untrusted|on-failure|on-request|never),
    --dangerously-bypass-approvals-and-sandbox, --full-auto, --search,
  ]
  hidden: &yolo --yolo --dangerously-bypass-approvals-and-sandbox
  hidden-lacks: []
  lacks: [app-server, apply a, cloud, completion, features, logout, mcp-server, review, sandbox debug]
  conflicts: &policies [--ask-for-approval --dangerously-bypass-approvals-and-sandbox, --full-auto --dangerously-bypass-approvals-and-sandbox]
  subcommands:
    exec:
      aliases: e
      takes: "[PROMPT]"
      flags: [
        -V --version, -i --image FILE..., -m --model MODEL, --oss, --local-provider NAME, -p --profile NAME, -C --cd DIR, --add-dir DIR,
        -s --sandbox (read-only|workspace-write|danger-full-access), --color (always|never|auto), --full-auto,
        --dangerously-bypass-approvals-and-sandbox, --skip-git-repo-check, --output-schema FILE, --json, -o --output-last-message FILE,
      ]
      hidden: [*yolo, --experimental-json --json]
      lacks: review
      conflicts: *policies
    exec resume: {takes: "[ID] [PROMPT]", flags: --last}
    resume: {takes: "[ID] [PROMPT]", flags: [--last, --all], inherits: true}
    login: {takes: none, lacks: [--with-api-key, --device-auth]}
    login status: {takes: none}
    mcp: {takes: COMMAND, lacks: [login, logout]}
    mcp add: {takes: "NAME [COMMAND...]", flags: [--env PAIR, --url URL, --bearer-token-env-var NAME]}
    mcp get: {takes: NAME, flags: --json}
    mcp list: {takes: none, flags: --json}
    mcp remove: {takes: NAME}
facts:
  outdated: {when: latest, value: "{latest}", matches: '^([1-9].*|0\.(?:7[89]|[89]\d|\d{3}|77\.[1-9]).*)'}
terminal:
  alternate: no
  title: ""
start: {for: 0s, takes-input: false}
menu:
  row: "{if selected}<6>› {n}. {hang}{option}</>{else}  {n}. {hang}{option}"
  digits: confirm
gates:
  - name: update
    when: outdated !update-settled
    screen: |

      <bold 6>  ✨ </><bold>Update available!</> <dim>{version} -> {if latest}{latest}{else}9.9.9{end}</>

        <dim>Release notes: <underline>https://github.com/openai/codex/releases/latest</></>

      {>menu}

        <dim>Press enter to continue</>{cursor}
    options:
      - label: Update now
        show: Update now (runs `npm install -g @openai/codex`)
        do: [update, erase]
        print: "\nUpdating Codex via `npm install -g @openai/codex`...\n\n🎉 Update ran successfully! Please restart Codex.\n"
        exit: 0
      - {label: Skip, keys: [Escape, C-c]}
      - {label: Skip until next version, save: {file: "{home}/version.json", key: dismissed_version, text: "{latest|json}"}}
  - name: login
    when: logged-out
    menu:
      row: |
        {if selected}<dim 6>> {n}. </><6>{option}</>{else}  {n}. {option}
        {if selected}<dim 6>     {detail}</>{else}<dim>     {detail}</>
        {blank}
      digits: confirm
    screen: |2
        Welcome to <bold>Codex</>, OpenAI's command-line coding agent

        Sign in with ChatGPT if your plan includes Codex,
        or give an API key and pay for what you use

      {>menu}
        <dim>Press Enter to continue</>
    options:
      - {label: Sign in with ChatGPT, detail: "Usage included with Plus, Pro, Team, and Enterprise plans"}
      - {label: Provide your own API key, detail: Pay for what you use}
    keys: &quits {key: C-c, choose: C-c, exit: 0}
  - name: trust
    when: "!trusted"
    screen: |
      > <bold>You are running Codex in </>{cwd}

        This folder is under version control, so you might let Codex get on with its work here without asking first.

      {>menu}

        <dim>Press enter to continue</>{cursor}
    options:
      - label: Yes, allow Codex to work in this folder without asking for approval
        keys: y
        save: {file: "{config}", key: [projects, "{cwd}", trust_level], text: trusted}
      - {label: "No, ask me to approve edits and commands", keys: n}
    keys: *quits
dialogs:
  approval:
    state: approval
    screen: |
      {>header}
      {>transcript}

        <bold>Would you like to run the following command?</>

        Reason: <italic>Run this outside the sandbox?</>

        $ {tool}

      {>menu}  {blank}
       {cursor}
        <dim>Press enter to confirm or esc to cancel</>
    menu:
      row: "{if selected}<bold 6>› {n}. {hang}{option}</>{else}  {n}. {hang}{option}"
      wrap: true
      digits: confirm
    options:
      - {label: "Yes, proceed", show: "Yes, proceed (y)", keys: y, do: approve}
      - label: Yes, and don't ask again
        show: Yes, and don't ask again for commands that start with `{tool|line}` (<dim>p</>)
        keys: p
        do: [remember, approve]
      - label: No, and tell Codex what to do differently
        show: No, and tell Codex what to do differently (<dim>esc</>)
        keys: [n, Escape, C-c]
        do: decline
input:
  placeholder: "{pick Find and fix a bug in @filename|Explain this codebase|Summarize recent commits}"
keys:
  - {key: Enter, matches: '^\s+!', say: "<dim>• </>You ran {text}\n{blank}", do: shell}
turn: {busy: queue}
screens:
  header: |
    <dim>╭─────────────────────────────────────────────╮</>
    <dim>│ >_ </><bold>OpenAI Codex</><dim> (v{version})                   │</>
    <dim>│                                             │</>
    <dim>│ model:     </>gpt-5.2-codex<dim>   </><6>/model</><dim> to change │</>
    <dim>│ directory: </>{cwd|last:32|pad:33}<dim>│</>
    <dim>╰─────────────────────────────────────────────╯</>

      <bold>Tip:</> A line that starts with <6>!</> is run by your shell
    {blank}
  main: |
    {>header}
    {>transcript}
    {>status}
    {>queue}
    {>survey}

    <bold>›</> {hang}{input}

      <dim>100% context left{if !draft} · ? for shortcuts{end}</>
    {>extra}
  status: |
    {if working}
    {if working}{spin •|◦} <dim>{if retrying}Reconnecting... {spin 1|2|3|4}/5{else}Working{end}</> <dim>({elapsed}s • esc to interrupt)</>
    {if working}
  prompt: |

    <bold dim>› </>{hang}{text}
    {blank}
  done: ""
