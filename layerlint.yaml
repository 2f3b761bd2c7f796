# yaml-language-server: $schema=rules/layerlint.schema.json
version: 1
extends: [hygiene]
exclude:
  - fixtures/**  # projects of their own, with planted faults
  - build-lint/**  # is configured, and never built
layers:
  support: tool/support/**
  graph: tool/graph/**
  source: tool/source/**
  commands: tool/commands/**
  config: tool/config/**
  doxygen: tool/doxygen/**
  git: tool/git/**
  scan: tool/scan/**
  targets: tool/targets/**
  symbols: tool/symbols/**
  doctor: tool/doctor/**
  libtooling: tool/libtooling/**
  check: tool/check/**
  report: tool/report/**
  diff: tool/diff/**
  explore: tool/explore/**
  pipeline: tool/pipeline/**
  lsp: tool/lsp/**
  cli: [tool/cli/**, tool/main.cpp]
  tests: tests/**
rules:
  - name: flow
    order: [tests, cli, lsp, [pipeline, explore, libtooling], diff, report,
            [check, symbols, doctor], [config, doxygen, git, scan, targets], commands, source, graph,
            support]
    reason: data flows from the scan and Doxygen through the checks to the front ends
  - name: no-cycles
    acyclic: {in: tool/**, by: folder}
    reason: a folder can be understood without those that use it
  - name: checks-see-only-data
    forbid: {from: [check, report, diff, explore], to: [doxygen, scan, symbols, commands]}
    reason: a check works on the graph, whoever made it
  - name: reports-see-only-findings
    allow: {from: report, to: [check, graph, support]}
  - name: clang-stays-in-libtooling
    forbid: {from: [tool/**, tests/**, "!tool/libtooling/**"], to: <clang/**>}
    reason: Clang's headers take many seconds to compile
  - name: posix-stays-in-os
    forbid:
      from: [tool/**, "!tool/support/os/**"]
      to: [<unistd.h>, <fcntl.h>, <dirent.h>, <poll.h>, <spawn.h>, <fnmatch.h>, <malloc.h>,
           <csignal>, <signal.h>, <pthread.h>, <dlfcn.h>, <strings.h>, <sys/**>, <linux/**>]
      direct: true
    reason: a port to another system has one folder to rewrite
checks:
  unlayered-file: error
