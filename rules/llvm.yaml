# What the LLVM Coding Standards say of guards and includes. The root may be llvm/, or the folder
# that holds llvm/ and clang/.
version: 1
layers:
  libraries: {files: "**/{include,lib}/**", optional: true}
rules:
  - name: no-iostream
    forbid: {from: libraries, to: <iostream>, direct: true}
    reason: it adds a static constructor to each translation unit; use raw_ostream
checks:
  missing-guard: error
  guard-name:
    severity: error
    pattern: "LLVM_{PATH}"
    base: [., include, include/llvm, llvm, llvm/include, llvm/include/llvm, clang/include]
  include-style: {severity: error, project: quoted}
  own-header-first: error
  duplicate-include: error
