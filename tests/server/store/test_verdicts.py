from contextlib import closing
from functools import partial
from unittest.mock import patch

from hypothesis import example, given, settings
from hypothesis import strategies as st

from cged.annotation import Document, Mistake
from cged.server.review.essay import Essay
from cged.server.review.marks import Decision, Mark
from cged.server.review.places import Place
from cged.server.store.arrivals import Arrival, Upload
from cged.server.store.database import Database
from cged.server.store.store import Store
from cged.server.store.verdicts import Verdicts

DECISIONS = {
    "dismiss": Decision(status="dismissed"),
    "type": Decision(status="accepted", correction="去"),
    "accept": Decision(status="accepted", correction="作"),
    "reopen": Decision(),
}
STEPS = [*DECISIONS, "version", "delete", "delete assignment", "forget", "delete everything"]
ONE_OF_FOUR = st.integers(0, 3)


@settings(max_examples=100, derandomize=True, deadline=None)
@example(["dismiss"] * 4, [("version", 1)])
@example(["type"] * 4, [("version", 3), ("delete", 0), ("forget", 0)])
@given(
    st.lists(st.sampled_from(["dismiss", "type"]), min_size=4, max_size=4),
    st.lists(st.tuples(st.sampled_from(STEPS), ONE_OF_FOUR), max_size=5),
)
def test_the_habits_that_are_kept_are_those_that_counting_anew_gives(first, later):
    with closing(Database()) as opened:
        store = Store(opened)
        for assignment in map(store.create_assignment, "甲乙"):
            for ending in ("。", "！"):
                mark = Mistake(2, 3, "S", 0.5, ("作",))
                essay = Essay.from_document(Document("作文", f"我们做了公园{ending}", (mark,)))
                store.add(assignment, Upload([Arrival(essay)]))
        for step, index in [*zip(first, range(4), strict=True), *later]:
            if not (essays := store.every_essay()):
                break
            take(store, step, essays[index % len(essays)])
            kept = store.habits()
            with opened.transaction() as db:
                db.execute("DELETE FROM habits")
                Verdicts(db).relearn(Verdicts(db).places("1"))
            assert kept == store.habits()


def take(store, step, filed):
    if step in DECISIONS:
        store.change(filed.id, partial(Essay.decide, mark_id=0, decision=DECISIONS[step]))
    else:
        {
            "version": lambda: store.relate(filed.id, "version"),
            "delete": lambda: store.delete_essay(filed.id),
            "delete assignment": lambda: store.delete_assignment(filed.assignment),
            "forget": lambda: store.forget(next((h.place for h in store.habits()), None)),
            "delete everything": store.delete_everything,
        }[step]()


@settings(max_examples=60, derandomize=True, deadline=None)
@given(*[st.text('我了😀"\\a\n', max_size=size) for size in (1, 2, 1, 12)])
def test_a_correction_is_found_for_exactly_the_texts_that_have_its_words(
    before, written, after, text
):
    place = Place(before, written or "了", "改", after)
    own = Mistake(len(before), len(before) + len(place.written), "S")
    typed = Decision(status="accepted", correction="改", type="S")
    marks = [Mark(id=n, flag=own, between=(before, after), decision=typed) for n in range(2)]
    in_parts = patch("cged.server.store.verdicts._CHARACTERS_AT_ONCE", 3)
    with closing(Database()) as opened, in_parts:
        store = Store(opened)
        essay = Essay.from_document(Document("作文", place.wording))
        store.add(store.create_assignment("甲"), Upload([Arrival(essay)]))
        with opened.transaction() as db:
            verdicts = Verdicts(db)
            verdicts.relearn(verdicts.record(1, place.wording, marks))
            assert verdicts.corrections_for(text + place.wording) == {place: "S"}
            assert bool(verdicts.corrections_for(text)) == (place.wording in text)
