# What the Google C++ Style Guide says of guards, and of how includes are written.
version: 1
checks:
  missing-guard: error
  guard-name: {severity: error, pattern: "{PATH}_", endif-comment: true}
  include-style: {severity: error, project: quoted, base: [., src, include]}
  own-header-first: error
  parent-include: error
  duplicate-include: error
  included-source: error
