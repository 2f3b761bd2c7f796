# Arm NN's layout: a public API, a core, and backends that are built in any combination.
version: 1
exclude: [third-party/**]
layers:
  api: include/**
  internals: src/**
  test-code: {files: src/**/test/**, optional: true}
  production: [internals, "!test-code"]
  backend-common: {files: ["src/backends/{common,*Common}/**"], optional: true}
  backend: ["src/backends/{name}/**", "!backend-common", "!src/backends/dynamic/**", "!test-code"]
  reference-workloads: src/backends/reference/workloads/**
  tosa: {files: src/backends/tosa*/**, optional: true}
rules:
  - name: api-stands-alone
    forbid: {from: api, to: internals, direct: true}
    reason: installed headers must compile without the source tree
  - name: no-test-code-in-production
    forbid: {from: production, to: test-code, direct: true}
    reason: test helpers are not shipped
  - name: reference-not-tosa
    forbid: {from: reference-workloads, to: tosa}
    reason: the reference backend must build without TOSA
  - name: backends-apart
    independent: backend
    reason: each backend must build without the others
