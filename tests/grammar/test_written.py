from cged.grammar.written import written_pairs


def test_every_line_gives_a_sentence_of_its_own_with_no_markup_left():
    pairs = list(written_pairs())
    texts = [text for pair in pairs for text in (pair.text, *pair.corrections)]
    assert len(set(texts)) == len(texts) > 1.5 * len(pairs)
    assert not set("".join(texts)) & set("{}>")
