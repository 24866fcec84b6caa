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
    # Imports point down the folders of docs/architecture.md. Tests may reach up.
    depguard:
      rules:
        testkit:
          files: ["**/internal/**", "!**/internal/testkit/**", "!$test"]
          deny:
            - {pkg: beleg/internal/testkit, desc: only tests use the test kit}
        ui:
          files: ["**/internal/ui/**", "!$test"]
          deny:
            - {pkg: database/sql, desc: queries belong to the store}
        flow:
          files: ["**/internal/flow/**", "!$test"]
          deny:
            - {pkg: beleg/internal/ui, desc: imports point down}
        job:
          files: ["**/internal/job/**", "!$test"]
          deny:
            - {pkg: beleg/internal/ui, desc: imports point down}
            - {pkg: beleg/internal/flow, desc: imports point down}
            - {pkg: beleg/internal/budget, desc: the runner knows no budget and no invoice}
            - {pkg: beleg/internal/office, desc: the runner knows no budget and no invoice}
        ext:
          files: ["**/internal/ext/**", "!$test"]
          deny:
            - {pkg: beleg/internal/ui, desc: imports point down}
            - {pkg: beleg/internal/flow, desc: imports point down}
            - {pkg: beleg/internal/job, desc: imports point down}
        budget:
          files: ["**/internal/budget/**", "!$test"]
          deny:
            - {pkg: beleg/internal/ui, desc: imports point down}
            - {pkg: beleg/internal/flow, desc: imports point down}
            - {pkg: beleg/internal/job, desc: imports point down}
            - {pkg: beleg/internal/ext, desc: imports point down}
            - {pkg: database/sql, desc: "values in, values out"}
            - {pkg: net/http, desc: "values in, values out"}
        office:
          files: ["**/internal/office/**", "!$test"]
          deny:
            - {pkg: beleg/internal/ui, desc: imports point down}
            - {pkg: beleg/internal/flow, desc: imports point down}
            - {pkg: beleg/internal/job, desc: imports point down}
            - {pkg: beleg/internal/ext, desc: imports point down}
            - {pkg: beleg/internal/budget, desc: imports point down}
            - {pkg: database/sql, desc: "values in, values out"}
            - {pkg: net/http, desc: "values in, values out"}
        paper:
          files: ["**/internal/paper/**", "!$test"]
          deny:
            - {pkg: beleg/internal/ui, desc: imports point down}
            - {pkg: beleg/internal/flow, desc: imports point down}
            - {pkg: beleg/internal/job, desc: imports point down}
            - {pkg: beleg/internal/ext, desc: imports point down}
            - {pkg: beleg/internal/budget, desc: imports point down}
            - {pkg: beleg/internal/office, desc: imports point down}
            - {pkg: database/sql, desc: "values in, values out"}
            - {pkg: net/http, desc: "values in, values out"}
        # The reader's steps, in their order. Geometry knows no budget words, and the proof knows no geometry.
        ledger:
          list-mode: lax
          files: ["**/internal/budget/ledger/**", "!$test"]
          deny: &earlier
            - {pkg: beleg/internal/budget, desc: a step of the reader knows only the steps before it}
        table:
          list-mode: lax
          files: ["**/internal/budget/table/**", "!$test"]
          allow:
            - beleg/internal/budget/ledger
          deny: *earlier
        lexicon:
          list-mode: lax
          files: ["**/internal/budget/lexicon/**", "!$test"]
          allow:
            - beleg/internal/budget$
          deny: *earlier
        heading:
          list-mode: lax
          files: ["**/internal/budget/heading/**", "!$test"]
          allow:
            - beleg/internal/budget$
            - beleg/internal/budget/ledger
            - beleg/internal/budget/lexicon
          deny: *earlier
        meaning:
          list-mode: lax
          files: ["**/internal/budget/meaning/**", "!$test"]
          allow:
            - beleg/internal/budget$
            - beleg/internal/budget/heading
            - beleg/internal/budget/ledger
            - beleg/internal/budget/lexicon
            - beleg/internal/budget/profile
            - beleg/internal/budget/satzung
            - beleg/internal/budget/sums
            - beleg/internal/budget/table
          deny: *earlier
        proof:
          list-mode: lax
          files: ["**/internal/budget/check/**", "**/internal/budget/account/**", "!$test"]
          allow:
            - beleg/internal/budget$
            - beleg/internal/budget/check
            - beleg/internal/budget/lexicon
          deny: *earlier
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
