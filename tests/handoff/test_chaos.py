from tests.handoff import chaos
from tests.handoff.stand_ins.servicenow import ServiceNow


def test_time_outs_429s_and_kill_9_lose_and_double_nothing(tmp_path):
    """On the service that has no idempotency key. The benchmark runs all three."""
    counts = chaos.run(
        tmp_path,
        ServiceNow,
        conversations=6,
        failure_rate=0.15,
        seconds_between_kills=(1, 2),
        max_kills=2,
    )
    assert counts["kills"]
    assert {
        name: count for name, count in counts.items() if name.startswith("faults") and count
    } == {}
