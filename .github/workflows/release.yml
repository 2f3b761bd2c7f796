# Pushing a tag such as v1.2.3 publishes the packages as a release, where the Action looks for them.
name: Release
on:
  push:
    tags: ['v[0-9]+.[0-9]+.[0-9]+']
permissions:
  contents: read
jobs:
  package:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - name: Compare the tag with the version
        run: |
          version=$(cmake/dist/version)
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The tag is not v$version. Change the version in CMakeLists.txt, and tag that commit."
            exit 1
          fi
      - name: Make the packages
        run: ./dev package
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/dist
          if-no-files-found: error
  publish:
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: build/dist
      - name: Find the tarball
        id: find
        run: |
          cd build/dist
          sha256sum --check SHA256SUMS
          echo "tarball=build/dist/$(echo layerlint-*-linux.tar.gz)" >>"$GITHUB_OUTPUT"
      - name: Try the Action and the tarball on layerlint's own layers
        uses: ./
        with:
          tarball: ${{ steps.find.outputs.tarball }}
          cache: 'false'
          options: |
            --header-only
            --include-dir=tool
            --include-dir=tests
      - name: Publish
        run: gh release create --verify-tag --generate-notes -- "$GITHUB_REF_NAME" build/dist/*
        env:
          GH_TOKEN: ${{ github.token }}
