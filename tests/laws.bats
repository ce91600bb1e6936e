#!/usr/bin/env bats
# A quick round of the property test in tests/laws.
load helpers

@test "every way in gives the known answer, or refuses an awkward input" {
    # shellcheck disable=SC2086 # the emulator is a command with its arguments
    CMX=$(command -v cmx) ${EMULATOR:-} "${LAWS:?}" -n "${LAW_ROUNDS:-40}" -s "${SEED:-1}"
}
