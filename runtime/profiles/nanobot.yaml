# nanobot 0.3.0's classic prompt. Written from its source, and never run against it.
# Its native interface is a separate download, so this profile asks for the classic one.
format: 1
name: nanobot
launch:
  command: [nanobot, agent, --classic, -s, "cli:{name}-{uuid}"]
  resume: [nanobot, agent, --classic, -s, "cli:{name}-{uuid}"]
  one-shot: [nanobot, agent, -s, "cli:{name}-{uuid}", "--message={prompt}"]
inputs:
  - {marker: '^You: '}
otherwise: busy
paste:
  bracketed: true
  guards: {match: '(?i)^\s*(/[^\s/]*(\s|$)|(exit|quit|:q)\s*$)', prefix: '\'}
