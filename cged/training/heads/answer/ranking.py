"""How much each feature of an answer counts, fitted on units held aside."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch

from cged.annotation import Document
from cged.diagnosis.model_folder.config import AnswerBonuses, ModelConfig
from cged.diagnosis.proposers.tagger.answers import Answers, Question, Shortlists
from cged.diagnosis.proposers.tagger.candidates import answer_query
from cged.diagnosis.proposers.tagger.runner import Runner
from cged.training.examples import examples
from cged.training.parts import Draft

_CAUTION = 0.2
"""Holds the weights near the network's own ranking where there are few spans to judge by."""

Listed = tuple[Shortlists, str]
"""A gold span's shortlist, and its right answer."""


def fit_ranking(draft: Draft) -> None:
    answers = Answers.read(draft.folder, draft.vocabularies, draft.config)
    assert answers
    shortlists = shortlists_of(draft.held_aside, draft.config, draft.runner, answers)
    bonuses = fit_bonuses(shortlists)
    draft.config = draft.config.model_copy(update={"answer_bonuses": bonuses})
    draft.scores["held_aside_answers"] = answer_scores(shortlists, bonuses)


def shortlists_of(
    held_aside: Sequence[Document], config: ModelConfig, runner: Runner, answers: Answers
) -> list[Listed]:
    questions, right = [], []
    for example in (e for document in held_aside for e in examples(document, config.text)):
        spans = [span for span in example.spans or () if span.type in "SM" and span.suggestions]
        if spans:
            states = runner.outputs([example.forms])["answer_states"][0]
            for span in spans:
                query = answer_query(states, span.start, span.end)
                questions.append(Question.about(example.forms, span.start, span.end, query))
                right.append(span.suggestions[0])
    listed = answers.shortlists(questions, config.search.answers)
    singly = (one for several in listed for one in several.singly())
    return list(zip(singly, right, strict=True))


def fit_bonuses(shortlists: Sequence[Listed]) -> AnswerBonuses:
    """By maximum likelihood of the right answers, so that scores are log probabilities."""
    listed = [
        (shortlist, answer) for shortlist, answer in shortlists if answer in shortlist.answers
    ]
    if not listed:
        return AnswerBonuses()
    tables = [torch.from_numpy(shortlist.features) for shortlist, _ in listed]
    features = torch.nn.utils.rnn.pad_sequence(tables, batch_first=True)
    padding = torch.arange(features.shape[1]) >= torch.tensor([[len(table)] for table in tables])
    right = torch.tensor([list(shortlist.answers).index(answer) for shortlist, answer in listed])
    plain = features.new_tensor([weight for _, weight in AnswerBonuses()])
    weights = plain.clone().requires_grad_()
    optimiser = torch.optim.LBFGS([weights], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        scores = (features @ weights).masked_fill(padding, -torch.inf)
        total = torch.nn.functional.cross_entropy(scores, right, reduction="sum")
        total = total + _CAUTION * (weights - plain).square().sum()
        total.backward()
        return total

    optimiser.step(loss)
    fitted = np.round(weights.detach().numpy(), 3).tolist()
    return AnswerBonuses(**dict(zip(AnswerBonuses.model_fields, fitted, strict=True)))


def answer_scores(shortlists: Sequence[Listed], bonuses: AnswerBonuses) -> dict[str, float]:
    """How often the right answer comes first, and among the suggestions."""
    ranked = [(list(shortlist.best(bonuses)[0]), answer) for shortlist, answer in shortlists]
    first = sum(answer in best[:1] for best, answer in ranked) / max(len(shortlists), 1)
    top_three = sum(answer in best for best, answer in ranked) / max(len(shortlists), 1)
    return {"spans": len(shortlists), "first": round(first, 4), "top_three": round(top_three, 4)}
