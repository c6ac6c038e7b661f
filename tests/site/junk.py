"""What no page of ours would send. TEST_JUNK=20 sends twenty times as much."""

import os

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st

AMOUNT = int(os.environ.get("TEST_JUNK", "1"))
MARKUP = '"><script>junk</script>'
NASTY = [
    *("", " ", "\0", "a\0b", "\r\nSet-Cookie: a=b", "\u202e", "\ufeff", "ß" * 60, "ﷺ" * 60, "x" * 5000),
    *("-1", "0", "1.5", "1e999", "nan", "²", "٣", str(2**31), str(2**63), "9" * 5000, "'; --", "%s{0}{{a}}"),
    *("null", "[]", "{}", "[[]]", '"\\ud800"', '{"rows": 1}', '{"events": [{}]}', "[" * 3000),
    *("0001-01-01T00:00", "9999-12-31T23:59", "2027-02-30T12:00", "../../x", "a/", MARKUP),
    *("step:", "settle:z99", "cross:a0:a0", ":", "throw:7,0", "throw:²,1", "pawn:", "pawn:../x"),
]
JUNK = (
    st.sampled_from(NASTY)
    | st.sampled_from(NASTY).map(str.encode)
    | st.text(max_size=70)
    | st.binary(max_size=9)
)


def seeded(examples):
    return settings(
        max_examples=AMOUNT * examples,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
