"""Two tabs type, paste and test, and their requests stall, repeat and overtake one another."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import invariant, precondition, rule

from lobby.workshop import versions
from lobby.workshop.models import Version
from matches.identity.players import Identity
from matches.runtime.database import borrowed_connection
from tests.support.machines import Machine

AUTHOR = Identity(guest_digest="author")
TABS = st.sampled_from(["left", "right"])


class Tabs(Machine):
    def __init__(self):
        super().__init__()
        self.lines = {tab: ["0"] * 5 for tab in ("left", "right")}
        self.edits = dict.fromkeys(self.lines, 0)
        self.sent, self.newest, self.tested = [], {}, {}

    @rule(
        tab=TABS, word=st.sampled_from("abc"), lines=st.sampled_from([1, 5]), is_test=st.booleans()
    )
    def type(self, tab, word, lines, is_test):
        self.lines[tab][:lines] = [f"{word}{number}" for number in range(lines)]
        self.edits[tab] += 1
        self.sent.append((tab, self.edits[tab], "\n".join(self.lines[tab]), is_test))

    @precondition(lambda self: self.sent)
    @rule(back=st.integers(1, 4), seconds=st.sampled_from([1, 400]))
    def arrive(self, back, seconds):
        tab, edit, source, is_test = self.sent[-min(back, len(self.sent))]
        self.time.shift(timedelta(seconds=seconds))
        shown = versions.of(AUTHOR).first()

        version = versions.save(AUTHOR, tab, edit, source, is_final=is_test)

        assert version.source == source
        if is_test:
            self.tested[version.pk] = source
        is_news = edit > self.newest.get(tab, (0, ""))[0]
        assert versions.of(AUTHOR).first().source == (source if is_news else shown.source)
        if is_news:
            self.newest[tab] = edit, source

    @invariant()
    def each_tabs_newest_text_is_kept(self):
        stored = set(Version.objects.values_list("source", flat=True))
        assert {source for _, source in self.newest.values()} <= stored

    @invariant()
    def what_was_tested_never_changes(self):
        assert self.tested.items() <= dict(Version.objects.values_list("pk", "source")).items()


@pytest.mark.django_db
def test_no_work_is_lost(settings):
    settings.RATE_LIMITS = False
    Tabs.run(runs=60, steps=25)


@pytest.mark.django_db
def test_typing_makes_one_version_and_pasting_over_it_makes_another():
    for edit, source in enumerate(["a\nb\nc", "a\nb\ncd", "a\nb\ncde", "x\ny", ""], 1):
        versions.save(AUTHOR, "tab", edit, source)

    assert [each.source for each in versions.of(AUTHOR)] == ["", "x\ny", "a\nb\ncde"]


@pytest.mark.django_db(transaction=True)
def test_twins_of_a_request_that_arrive_together_make_one_version():
    save = borrowed_connection()(versions.save)
    with ThreadPoolExecutor(4) as threads:
        for tab in map(str, range(10)):
            twins = [threads.submit(save, AUTHOR, tab, 1, tab) for _ in range(4)]

            assert len({twin.result().pk for twin in twins}) == 1
