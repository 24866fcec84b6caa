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
            - "**/internal/pdf/**"
            - "**/internal/page/**"
            - "**/internal/raster/**"
            - "**/internal/scan/**"
            - "**/internal/amount/**"
            - "**/internal/bounded/**"
            - "!$test"
          allow:
            - beleg/internal/pdf
            - beleg/internal/page
            - beleg/internal/raster
            - beleg/internal/scan
            - beleg/internal/amount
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
            - beleg/internal/pdf
            - beleg/internal/page
            - beleg/internal/raster
            - beleg/internal/scan
            - beleg/internal/amount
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
        # The reader's steps, in their order. Geometry knows no budget words, and the proof knows no geometry.
        ledger:
          list-mode: lax
          files:
            - "**/internal/budget/ledger/**"
            - "!$test"
          deny:
            - pkg: beleg/internal/budget
              desc: a step of the reader knows only the steps before it
        table:
          list-mode: lax
          files:
            - "**/internal/budget/table/**"
            - "!$test"
          allow:
            - beleg/internal/budget/ledger
          deny:
            - pkg: beleg/internal/budget
              desc: a step of the reader knows only the steps before it
        lexicon:
          list-mode: lax
          files:
            - "**/internal/budget/lexicon/**"
            - "!$test"
          allow:
            - beleg/internal/budget$
          deny:
            - pkg: beleg/internal/budget
              desc: a step of the reader knows only the steps before it
        heading:
          list-mode: lax
          files:
            - "**/internal/budget/heading/**"
            - "!$test"
          allow:
            - beleg/internal/budget$
            - beleg/internal/budget/ledger
            - beleg/internal/budget/lexicon
          deny:
            - pkg: beleg/internal/budget
              desc: a step of the reader knows only the steps before it
        meaning:
          list-mode: lax
          files:
            - "**/internal/budget/meaning/**"
            - "!$test"
          allow:
            - beleg/internal/budget$
            - beleg/internal/budget/heading
            - beleg/internal/budget/ledger
            - beleg/internal/budget/lexicon
            - beleg/internal/budget/profile
            - beleg/internal/budget/sums
            - beleg/internal/budget/table
          deny:
            - pkg: beleg/internal/budget
              desc: a step of the reader knows only the steps before it
        proof:
          list-mode: lax
          files:
            - "**/internal/budget/check/**"
            - "**/internal/budget/account/**"
            - "!$test"
          allow:
            - beleg/internal/budget$
            - beleg/internal/budget/check
            - beleg/internal/budget/lexicon
          deny:
            - pkg: beleg/internal/budget
              desc: a step of the reader knows only the steps before it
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
            - "**/internal/retry/**"
            - "!$test"
          allow:
            - beleg/internal/need
            - beleg/internal/pdf
            - beleg/internal/page
            - beleg/internal/raster
            - beleg/internal/scan
            - beleg/internal/amount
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
            - beleg/internal/retry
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
            - beleg/internal/pdf
            - beleg/internal/page
            - beleg/internal/raster
            - beleg/internal/scan
            - beleg/internal/amount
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
            - beleg/internal/retry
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
