# Hexagonal architecture: dependencies point inward, and adapters meet only at the ports.
version: 1
layers:
  domain: src/domain/**
  ports: {files: src/ports/**, optional: true}
  application: {files: src/application/**, optional: true}
  adapter: "src/adapters/{name}/**"
  core: [domain, ports]
rules:
  - name: dependencies-point-inward
    order: [adapter, application, core]
    reason: the core must work with any adapter; declare a port for what it needs
  - name: adapters-apart
    independent: adapter
    reason: each adapter must be replaceable on its own
