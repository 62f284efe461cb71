version: "2"

run:
  timeout: 15m

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - misspell
    - nilerr
    - nolintlint
    - rowserrcheck
    - unconvert
    - usestdlibvars
  exclusions:
    generated: strict
    presets: [std-error-handling]
    paths: [node_modules]
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      # Imports run one way: cmd -> server -> graph -> runtime -> its sub-packages -> store -> ent -> domain -> fault.
      rules:
        below-server:
          files: ["**/graph/**", "**/runtime/**", "**/store/**", "**/ent/**", "**/domain/**", "**/fault/**"]
          deny:
            - { pkg: rouse/server, desc: imports run from the server down }
            - { pkg: rouse/cli, desc: imports run from the commands down }
        below-graph:
          files: ["**/runtime/**", "**/store/**", "**/ent/**", "**/domain/**", "**/fault/**"]
          deny:
            - { pkg: rouse/graph, desc: imports run from the resolvers down }
        below-dispatcher:
          files: ["**/runtime/*/**"]
          deny:
            - { pkg: rouse/runtime$, desc: the dispatcher imports its sub-packages and not the reverse }
        below-runtime:
          files: ["**/store/**", "**/ent/**", "**/domain/**", "**/fault/**"]
          deny:
            - { pkg: rouse/runtime, desc: storage knows nothing of the runtime }
        contracts-only:
          files: ["**/graph/**", "**/runtime/**", "!$test", "!**/runtime/sandbox/**", "!**/runtime/model/**", "!**/runtime/adapter/*/**"]
          deny:
            - { pkg: rouse/runtime/adapter/, desc: only the server names a concrete adapter }
            - { pkg: rouse/runtime/model/, desc: only the server names a concrete provider }
            - { pkg: rouse/runtime/sandbox/, desc: only the server names a concrete sandbox }
        client-only:
          files: ["**/cli/**", "!$test"]
          deny:
            - { pkg: rouse/server, desc: the CLI uses the public API and nothing else }
            - { pkg: rouse/graph, desc: the CLI uses the public API and nothing else }
            - { pkg: rouse/runtime, desc: the CLI uses the public API and nothing else }
            - { pkg: rouse/store, desc: the CLI uses the public API and nothing else }
            - { pkg: rouse/ent, desc: the CLI uses the public API and nothing else }

formatters:
  enable: [gofmt]
  exclusions:
    generated: strict
