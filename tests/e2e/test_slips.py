"""One slip in a valid program gives one error, within a row of the slip."""

import pytest

from tools.bench.recovery import KINDS, make_slips, misreported


@pytest.mark.parametrize("kind", KINDS)
def test_nine_in_ten_slips_are_reported_well(kind, root, watc):
    programs = [path.read_text() for path in sorted(root.glob("samples/*.wat"))]
    slips = make_slips(kind, programs, count=60, seed=7)
    assert len(slips) >= 40
    assert len(misreported([watc], slips)) <= len(slips) // 10
