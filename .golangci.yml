version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - sqlclosecheck
    - unconvert
    - usetesting
    - wastedassign
  settings:
    revive:
      rules:
        - name: context-as-argument
        - name: error-return
        - name: exported
          arguments: [disableStutteringCheck]
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: unreachable-code
    # Imports point down the layers of docs/architecture.md. Each layer lists the packages of ours
    # that it may use, so a new package must be given its place here. Tests may reach up.
    depguard:
      rules:
        paper:
          list-mode: lax
          files:
            - "**/internal/table/**"
            - "**/internal/pdf/**"
            - "**/internal/page/**"
            - "**/internal/raster/**"
            - "**/internal/scan/**"
            - "**/internal/amount/**"
            - "**/internal/charset/**"
            - "**/internal/bounded/**"
            - "!$test"
          allow:
            - beleg/internal/table
            - beleg/internal/pdf
            - beleg/internal/page
            - beleg/internal/raster
            - beleg/internal/scan
            - beleg/internal/amount
            - beleg/internal/charset
            - beleg/internal/bounded
          deny:
            - pkg: beleg/
              desc: imports point down the layers
            - pkg: database/sql
              desc: this layer has no database or network
            - pkg: net/http
              desc: this layer has no database or network
        rules:
          list-mode: lax
          files:
            - "**/internal/budget/**"
            - "**/internal/budgetgen/**"
            - "**/internal/register/**"
            - "**/internal/textfile/**"
            - "**/internal/fulltext/**"
            - "**/internal/edition/**"
            - "**/internal/summary/**"
            - "**/internal/guard/**"
            - "**/internal/form/**"
            - "**/internal/invoice/**"
            - "**/internal/classify/**"
            - "!$test"
          allow:
            - beleg/internal/table
            - beleg/internal/pdf
            - beleg/internal/page
            - beleg/internal/raster
            - beleg/internal/scan
            - beleg/internal/amount
            - beleg/internal/charset
            - beleg/internal/bounded
            - beleg/internal/budget
            - beleg/internal/register
            - beleg/internal/textfile
            - beleg/internal/fulltext
            - beleg/internal/edition
            - beleg/internal/summary
            - beleg/internal/guard
            - beleg/internal/form
            - beleg/internal/invoice
            - beleg/internal/classify
          deny:
            - pkg: beleg/
              desc: imports point down the layers
            - pkg: database/sql
              desc: this layer has no database or network
            - pkg: net/http
              desc: this layer has no database or network
        outside:
          list-mode: lax
          files:
            - "**/internal/store/**"
            - "**/internal/blob/**"
            - "**/internal/fetch/**"
            - "**/internal/llm/**"
            - "**/internal/ocr/**"
            - "**/internal/artifact/**"
            - "**/internal/core/**"
            - "**/internal/config/**"
            - "**/internal/export/**"
            - "**/internal/report/**"
            - "**/internal/deliver/**"
            - "**/internal/docintel/**"
            - "**/internal/tray/**"
            - "**/internal/sandbox/**"
            - "**/internal/gitrepo/**"
            - "**/internal/retryafter/**"
            - "!$test"
          allow:
            - beleg/internal/need
            - beleg/internal/table
            - beleg/internal/pdf
            - beleg/internal/page
            - beleg/internal/raster
            - beleg/internal/scan
            - beleg/internal/amount
            - beleg/internal/charset
            - beleg/internal/bounded
            - beleg/internal/budget
            - beleg/internal/register
            - beleg/internal/textfile
            - beleg/internal/fulltext
            - beleg/internal/edition
            - beleg/internal/summary
            - beleg/internal/guard
            - beleg/internal/form
            - beleg/internal/invoice
            - beleg/internal/classify
            - beleg/internal/store
            - beleg/internal/blob
            - beleg/internal/fetch
            - beleg/internal/llm
            - beleg/internal/ocr
            - beleg/internal/artifact
            - beleg/internal/core
            - beleg/internal/config
            - beleg/internal/export
            - beleg/internal/report
            - beleg/internal/deliver
            - beleg/internal/docintel
            - beleg/internal/tray
            - beleg/internal/sandbox
            - beleg/internal/gitrepo
            - beleg/internal/retryafter
          deny:
            - pkg: beleg/
              desc: imports point down the layers
        flows:
          list-mode: lax
          files:
            - "**/internal/pipeline/**"
            - "**/internal/repair/**"
            - "**/internal/browse/**"
            - "**/internal/inbox/**"
            - "**/internal/doctor/**"
            - "**/internal/upkeep/**"
            - "!$test"
          allow:
            - beleg/internal/table
            - beleg/internal/pdf
            - beleg/internal/page
            - beleg/internal/raster
            - beleg/internal/scan
            - beleg/internal/amount
            - beleg/internal/charset
            - beleg/internal/bounded
            - beleg/internal/budget
            - beleg/internal/register
            - beleg/internal/textfile
            - beleg/internal/fulltext
            - beleg/internal/edition
            - beleg/internal/summary
            - beleg/internal/guard
            - beleg/internal/form
            - beleg/internal/invoice
            - beleg/internal/classify
            - beleg/internal/store
            - beleg/internal/blob
            - beleg/internal/fetch
            - beleg/internal/llm
            - beleg/internal/ocr
            - beleg/internal/artifact
            - beleg/internal/core
            - beleg/internal/config
            - beleg/internal/export
            - beleg/internal/report
            - beleg/internal/deliver
            - beleg/internal/docintel
            - beleg/internal/tray
            - beleg/internal/sandbox
            - beleg/internal/gitrepo
            - beleg/internal/pipeline
          deny:
            - pkg: beleg/
              desc: imports point down the layers
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
