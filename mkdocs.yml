site_name: reasoner
strict: true
theme:
  name: readthedocs
  highlightjs: false
validation:
  anchors: warn
  omitted_files: warn
nav:
  - Tutorial: index.md
  - Check a policy:
      - policies.md
  - Ask about cases and tables:
      - answers.md
      - assumptions.md
      - tables.md
  - Teach:
      - proofs.md
      - logic.md
  - Generate:
      - generating.md
  - Look up:
      - language.md
      - amounts.md
      - reference.md
  - How it works:
      - model.md
      - architecture.md
      - paper.md
      - evaluation.md
      - performance.md
