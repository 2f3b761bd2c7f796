# Production code uses neither the tests nor a test framework.
version: 1
layers:
  test-code:
    files:
      - "**/{test,tests,testing,unittest,unittests,mocks}/**"
      - "**/*{_test,_tests,_unittest,Test,Tests}.*"
    optional: true
  test-frameworks: [<gtest/**>, <gmock/**>, <catch2/**>, <doctest/**>, <doctest.h>, <boost/test/**>]
  production: ["**", "!test-code", "!test-frameworks"]
  test-only: [test-code, test-frameworks, "!<gtest/gtest_prod.h>"]
rules:
  - name: no-test-code-in-production
    forbid: {from: production, to: test-only}
    reason: test code is not shipped
