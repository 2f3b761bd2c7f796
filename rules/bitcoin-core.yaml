# The conventions of Bitcoin Core and its forks: includes in angle brackets from src/, guards named
# after the path, and no cycles among components.
version: 1
exclude:
  files:
    - src/{crc32c,leveldb,minisketch,secp256k1}/**
    - src/{crypto/ctaes,ipc/libmultiprocess}/**
    - contrib/devtools/bitcoin-tidy/**
  optional: true
inactive: error  # The conventions hold on every platform.
layers:
  sources: "src/**/*.{h,cpp}"
  # An interface is implemented elsewhere, so x.cpp and x.h are no component here.
  interfaces: {files: src/interfaces/**, optional: true}
  core-io: {files: ["src/core_{io.h,read.cpp,write.cpp}"], optional: true}
  # Headers of other projects, which keep their guards.
  imported-headers:
    files: [src/tinyformat.h, src/bench/nanobench.h, src/test/fuzz/FuzzedDataProvider.h]
    optional: true
rules:
  - name: no-circular-dependencies
    acyclic: {in: sources, by: component, together: core-io, apart: interfaces}
    reason: components that use each other can only be built and tested as one
checks:
  missing-guard: error
  guard-name:
    severity: error
    files: [sources, "!imported-headers"]
    pattern: "BITCOIN_{PATH}"
    base: src
    endif-comment: true
  include-style: {severity: error, files: sources, project: angled, outside: angled, base: src}
  duplicate-include: error
  included-source: {severity: error, files: [sources, "!src/crypto/aes.cpp"]}  # It includes ctaes.c.
