from tests.production import crashes


def test_kill_9_loses_no_acknowledged_message_and_doubles_no_ticket(tmp_path):
    counts = crashes.run(
        tmp_path, conversations=18, at_once=6, seconds_between_kills=(0.8, 1), max_kills=2
    )
    assert counts["kills of server"] and counts["kills of rasa"]
    assert counts["acknowledged messages"] == 78
    assert [count for name, count in counts.items() if name.startswith("conversations")] == [
        0,
        0,
        0,
    ]
