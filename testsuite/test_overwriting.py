"""An output option that is taken for a flag must not destroy the input that follows it."""

import pytest

GENERATE = "generate main.c --function main -o tests.c"
COMMANDS = [
    f"{GENERATE} --json",
    "selftest --output",
    "report --json",
    "report --lcov",
    "explain --json",
    "explain --graph",
    "vectors a --json",
]


@pytest.mark.parametrize("name", ["src/door.c", "program-door.gcda", "link"])
@pytest.mark.parametrize("command", COMMANDS)
def test_an_input_is_refused_as_an_output(door, command, name):
    if not (door / "link").exists():
        (door / "link").symlink_to("src/door.c")
    before = (door / name).read_bytes()
    assert f"would overwrite {name}" in door.mcdc(*command.split(), name, status=1).stderr
    assert (door / name).read_bytes() == before
