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
  - Checking a policy: policies.md
  - The language: language.md
  - Assumptions: assumptions.md
  - Amounts and times: amounts.md
  - Rules over tables: tables.md
  - Reading an answer: answers.md
  - Proofs and arguments: proofs.md
  - Formulas: logic.md
  - The model: model.md
  - Generating: generating.md
  - Reference: reference.md
  - Architecture: architecture.md
  - The box paper: paper.md
  - Evaluation: evaluation.md
  - Performance: performance.md
