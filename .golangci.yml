version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - forbidigo
    - lll
    - misspell
    - nolintlint
    - revive
    - unconvert
    - usetesting
  settings:
    forbidigo:
      forbid:
        - pattern: ^fmt\.Print
          msg: print to stdout, which notices output that could not be written
    nolintlint:
      require-explanation: true
      require-specific: true
    usetesting:
      # t.TempDir is too long a path for a socket.
      os-mkdir-temp: false
  exclusions:
    rules:
      - linters: [forbidigo]
        path-except: ^cmd/
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
