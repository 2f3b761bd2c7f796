# The hooks run the layerlint that is on PATH. See docs/ci.md.
- id: layerlint
  name: layerlint
  description: Reports the findings that a changed file takes part in.
  entry: layerlint check
  language: system
  files: '(?i)(\.(c|cc|cpp|cxx|c\+\+|cppm|ixx|mpp|mxx|cxxm|ccm|c\+\+m|cu|cuh|hip|h|hh|hpp|hxx|h\+\+|hp|cp|inc|inl|ipp|tpp|txx|tcc|def|m|mm|ya?ml|cmake)|(^|/)CMakeLists\.txt|baseline[^/]*)$'
  require_serial: true
- id: layerlint-all
  name: layerlint (whole project)
  description: Reports every finding, also when a commit only deletes or renames files.
  entry: layerlint check
  language: system
  pass_filenames: false
  always_run: true
- id: layerlint-staged
  name: layerlint (new findings)
  description: Reports the findings that what is staged has and HEAD does not.
  entry: layerlint check --staged
  language: system
  pass_filenames: false
  always_run: true
