# Installed headers do not depend on the source tree.
version: 1
layers:
  api: include/**
  internals: src/**
rules:
  - name: api-stands-alone
    forbid: {from: api, to: internals}
    reason: installed headers must compile without the source tree
