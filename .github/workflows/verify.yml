name: verify

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - name: Get the Maven that the build requires
        run: mvn -B -ntp -N wrapper:wrapper -Dmaven=3.10.3
      # With CI=true a test fails when a program that it drives is missing. Only .ci/run installs them all.
      - run: CI=false ./mvnw -B -ntp verify
