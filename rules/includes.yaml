# The checks on what each file uses. They parse every source, so the first run takes minutes.
version: 1
checks:
  unused-include: warning
  missing-include: warning
  forward-declare: warning
