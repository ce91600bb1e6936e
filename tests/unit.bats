#!/usr/bin/env bats
# The C tests of tests/unit, by the start of their names.
load helpers

@test "containers" { cmx-unit containers; }
@test "every kernel splits as the general code does" { cmx-unit kernels; }
@test "units of time and size" { cmx-unit arguments; }
@test "crowds" { cmx-unit crowds; }
@test "schemas" { cmx-unit schemas; }
@test "numbers parse and print as libc has them" { cmx-unit numbers; }
@test "score sketches keep their promises" { cmx-unit sketches; }
@test "intervals and tests" { cmx-unit statistics; }
@test "windows pack and sort without loss" { cmx-unit windows; }
@test "lists of labels" { cmx-unit lists; }
@test "patterns of JSON Lines" { cmx-unit patterns; }
@test "chains match as regexec does" { cmx-unit matchers; }
@test "majority votes" { cmx-unit votes; }
@test "sets are counted and sampled whatever their order" { cmx-unit cases; }
