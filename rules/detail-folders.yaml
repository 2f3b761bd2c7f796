# A detail/ or internal/ folder is private to the folders that have its parent's name, so
# src/net/ may use both src/net/detail/ and include/net/detail/.
version: 1
layers:
  details: "**/{owner}/{detail,details,internal}/**"
  detail-owners: "**/{owner}/**"
rules:
  - name: details-stay-private
    private: {files: details, visible-to: detail-owners}
    reason: details change without notice; include the component's public header
