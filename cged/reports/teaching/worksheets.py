"""Worksheets and answer keys in Word, for the class and for each student."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from random import Random
from string import ascii_uppercase
from typing import TypeVar, get_args

from cged.annotation import Document
from cged.grammar.catalogue import Example
from cged.grammar.explaining import Explanation, describe
from cged.reports.file_names import CopyNames
from cged.reports.masking.mask import Mask
from cged.reports.summary import by_student
from cged.reports.teaching.exercises import BLANK, Exercise, Task, exercises
from cged.reports.teaching.sentences import from_catalogue, from_reviews
from cged.reports.teaching.weak_points import LESSON_POINTS, weak_points, write_traditional
from cged.reports.word.handout import Handout
from cged.reports.wording.phrases import PHRASES
from cged.text.script import is_traditional, to_traditional

Item = TypeVar("Item")

_STUDENT_POINTS = 3
_FOR_EACH_POINT = 4


def worksheets(
    documents: Iterable[Document], *, lang: str = "en", reviewed: Iterable[Document] = ()
) -> dict[PurePosixPath, bytes]:
    """Word files by relative path. A class or a student with no weak point gets none.

    `reviewed` are those of the essays whose review a teacher finished, with the accepted marks.
    Their sentences are used before the catalogue's.
    """
    essays, finished = list(documents), list(reviewed)
    files = {}
    nameless = _names_nobody(essays) if finished else bool
    if sheet := _Sheet.of(essays, finished, LESSON_POINTS, lang, nameless):
        files[PurePosixPath("class.docx")] = sheet.questions("")
        files[PurePosixPath("class-answers.docx")] = sheet.answers("")
    names = CopyNames(".docx")
    by_id = {essay.id: essay for essay in finished}
    for group in by_student(essays):
        own = [essays[index] for index in group]
        own_reviews = [by_id[essay.id] for essay in own if essay.id in by_id]
        if sheet := _Sheet.of(own, own_reviews, _STUDENT_POINTS, lang, bool):
            name = own[0].student.name
            path = names.claim(Document(name, None))
            files["students" / path] = sheet.questions(name)
            files["answers" / path] = sheet.answers(name)
    return files


def _names_nobody(essays: Sequence[Document]) -> Callable[[str], bool]:
    mask = Mask(essays)
    return lambda sentence: mask(sentence) == sentence


@dataclass(frozen=True)
class _Sheet:
    points: dict[str, Explanation]
    exercises: list[Exercise]
    say: dict[str, str]

    @classmethod
    def of(
        cls,
        essays: Sequence[Document],
        reviewed: Sequence[Document],
        most_points: int,
        lang: str,
        allowed: Callable[[str], bool],
    ) -> _Sheet | None:
        traditional = write_traditional(essays)
        # The same essays give the same sheet, and next week's give another.
        random = Random(ascii([essay.text for essay in essays]))
        own = from_reviews([d for d in reviewed if is_traditional(d.text or "") == traditional])
        points, chosen, used = {}, list[Exercise](), set()
        for weak in weak_points(essays)[:most_points]:
            theirs = [e for e in own.get(weak.point, ()) if allowed(e.right) and allowed(e.wrong)]
            stock = list(from_catalogue(weak.point, traditional=traditional))
            examples: list[Example] = []
            for example in (
                *_shuffled(theirs, random)[: _FOR_EACH_POINT // 2],
                *_shuffled(stock, random),
            ):
                if len(examples) < _FOR_EACH_POINT and example.right not in used:
                    used.add(example.right)
                    examples.append(example)
            if examples and (point := describe(weak.point, lang, traditional=traditional)):
                points[weak.point] = point
                chosen += exercises(weak.point, examples, random)
        say = PHRASES[lang]
        if traditional and lang == "zh":
            say = {key: to_traditional(phrase) for key, phrase in say.items()}
        return cls(points, _shuffled(chosen, random), say) if chosen else None

    def questions(self, student: str) -> bytes:
        page = Handout(student or self.say["name_line"], self.say["worksheet"])
        page.heading(self.say["points"])
        for point in self.points.values():
            page.note(point.why, lead=point.name)
        for number, exercise in self._numbered(page):
            # Room to write the words out.
            blank = BLANK * (5 if exercise.task == "order" else 1)
            page.item(
                number, (exercise.question.replace(BLANK, blank), "", ""), self._offered(exercise)
            )
        return page.saved()

    def answers(self, student: str) -> bytes:
        page = Handout(student, self.say["answer_key"])
        page.note(self.say["other_answers"])
        for number, exercise in self._numbered(page):
            right, start, end = exercise.example.right, exercise.example.start, exercise.example.end
            fix = right[start:end]
            letter = (
                f"{ascii_uppercase[exercise.options.index(fix)]}　"
                if exercise.task == "choose"
                else ""
            )
            answer = (letter + right[:start], fix, right[end:])
            page.item(number, answer, self.points[exercise.point].name, faint=True)
        return page.saved()

    def _numbered(self, page: Handout) -> Iterator[tuple[int, Exercise]]:
        """Task by task, writing each one's heading as it begins."""
        ordered = sorted(self.exercises, key=lambda exercise: get_args(Task).index(exercise.task))
        for index, exercise in enumerate(ordered):
            if not index or ordered[index - 1].task != exercise.task:
                page.heading(self.say[f"task_{exercise.task}"])
            yield index + 1, exercise

    def _offered(self, exercise: Exercise) -> str:
        if exercise.task == "order":
            return "　/　".join(exercise.options)
        lettered = zip(ascii_uppercase, exercise.options, strict=False)
        choices = (f"{letter}. {option or self.say['nothing']}" for letter, option in lettered)
        return "　　".join(choices) or "＿" * 28


def _shuffled(items: list[Item], random: Random) -> list[Item]:
    return random.sample(items, len(items))
