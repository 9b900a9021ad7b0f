"""scripts/demo, as the README shows it."""

from xml.etree import ElementTree

import pytest

from devtools.paths import BUILD
from harness import CHECKOUT, DEFAULT, REPORTER, run


@pytest.mark.no_reporter
def test_demo_explains_a_gap_that_gcov_hides():
    # Other tests are using the plugin, so the script must find it up to date.
    assert DEFAULT.plugin.exists()
    shown = run([CHECKOUT / "scripts/demo"], env={"MCDC_REPORTER": REPORTER}).stdout
    assert "Condition outcomes covered:100.00%" in shown
    assert "`badge_known(door)` was never shown to matter when true" in shown
    cobertura = ElementTree.parse(BUILD / "demo/cobertura.xml")
    assert cobertura.findall(".//class[@filename='door.c']/lines/line")
