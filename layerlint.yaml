# yaml-language-server: $schema=rules/layerlint.schema.json
version: 1
extends: [hygiene]
exclude: [fixtures/**]  # projects of their own, with planted faults
layers:
  support: tool/support/**
  graph: tool/graph/**
  config: tool/config/**
  doxygen: tool/doxygen/**
  scan: tool/scan/**
  targets: tool/targets/**
  check: tool/check/**
  report: tool/report/**
  explore: tool/explore/**
  pipeline: tool/pipeline/**
  lsp: tool/lsp/**
  cli: [tool/cli/**, tool/main.cpp]
  tests: tests/**
rules:
  - name: flow
    order: [tests, cli, lsp, [pipeline, explore], report, check, [config, doxygen, scan, targets],
            graph, support]
    reason: data flows from the witnesses through the checks to the front ends
  - name: checks-see-only-data
    forbid: {from: [check, report, explore], to: [doxygen, scan]}
    reason: a check works on the graph, whoever made it
  - name: reports-see-only-findings
    allow: {from: report, to: [check, graph, support]}
  - name: clang-stays-in-scan
    forbid: {from: [tool/**, tests/**, "!tool/scan/clang/**"], to: <clang/**>}
    reason: each source that includes Clang takes many seconds to compile
checks:
  unlayered-file: error
