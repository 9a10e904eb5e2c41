from smalt.shim import kopf_thread
from smalt_sandbox import wait_for


def test_watches_that_end_sixty_times_in_a_row_count_as_dead(monkeypatch):
    monkeypatch.setattr(kopf_thread, "_RESTART_SECONDS", 0)
    verdicts = []

    def refuse(*_):
        verdicts.append(thread.alive)
        raise RuntimeError("no watch can start")

    thread = kopf_thread.KopfThread("watches", lambda: None, refuse)
    thread.start()
    try:
        wait_for(lambda: len(verdicts) > 60, "enough restarts")
    finally:
        thread.stop()
    assert verdicts[:61] == [True] * 60 + [False]
