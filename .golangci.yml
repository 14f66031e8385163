version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - lll
    - misspell
    - nolintlint
    - revive
    - unconvert
    - usetesting
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    usetesting:
      # t.TempDir is too long a path for a socket.
      os-mkdir-temp: false
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
