- id: reasoner-check
  name: reasoner check
  description: Check that the premises in each file can all be true.
  entry: reasoner check
  language: python
  files: \.theory\.txt$
