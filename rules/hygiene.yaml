# The hygiene checks that are off by default and that suit almost every project.
version: 1
checks:
  include-cycle: warning
  duplicate-include: warning
  included-source: warning
  shadowed-include: warning
