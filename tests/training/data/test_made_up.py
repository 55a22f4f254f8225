import random

import pytest

from cged.annotation import Mistake, corrected
from cged.grammar.making import own_sentences
from cged.text.script import han_only
from cged.text.sentences import TextSettings
from cged.text.tokens import characters
from cged.training.data.pools import MaskedPool, TypoPool
from cged.training.data.slips import SlipPool
from cged.training.data.typos import Typist
from cged.training.examples import MASK, MASKED, Example

CORRECT = [Example(tuple(characters(text).forms)) for text in own_sentences()[::12]]


@pytest.fixture(scope="module")
def typist():
    return Typist(own_sentences(), [])


def restored(pool):
    """The share of draws that are wrong, and that their own suggestions put right."""
    rng, wrong = random.Random(0), 0
    for index, base in enumerate(pool.examples):
        for drawn in pool.draw(index, rng):
            # Punctuation is never marked.
            fixed = han_only(corrected(drawn.text, drawn.spans))
            assert fixed == han_only(base.text) or not drawn.spans
            wrong += bool(drawn.spans) and drawn.text != base.text
    return wrong / len(pool.examples)


def test_a_typo_is_marked_with_the_word_that_it_spoils(typist):
    assert restored(TypoPool(CORRECT, typist)) > 0.95


def test_a_slip_is_marked_with_what_puts_it_right():
    assert restored(SlipPool(CORRECT, [], TextSettings())) > 0.95


def test_a_typo_keeps_clear_of_the_learners_own_mistake(typist):
    own = Mistake(5, 6, "R", suggestions=("",))
    for seed in range(50):
        drawn = typist.miswrite(Example(tuple("我昨天去了了学校。"), (own,)), random.Random(seed))
        assert drawn.spans[0] == own and drawn.text[4:8] == "了了学校"


def test_a_masked_sentence_says_what_it_hides():
    base = Example(tuple("我们昨天一起去了学校的图书馆。" * 4))
    (drawn,) = MaskedPool([base]).draw(0, random.Random(0))
    assert MASK in drawn.forms
    pairs = zip(drawn.forms, drawn.column(MASKED), strict=True)
    assert tuple(hidden or form for form, hidden in pairs) == base.forms
