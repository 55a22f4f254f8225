"""The JSON API for reviewing: decisions on marks, and the ignore list."""

from __future__ import annotations

from fastapi import APIRouter

from cged.server.api.shapes import EssayDetail, Id, IgnoredTerms, NewMark, Reviewed, detail
from cged.server.review.essay import Decision, Essay
from cged.server.store.store import GoneError, Store


def routes(store: Store) -> APIRouter:
    router = APIRouter(prefix="/api", tags=["Review"])

    @router.get("/essays/{essay}")
    def get_essay(essay: Id) -> EssayDetail:
        """Its text, marks and decisions."""
        return detail(essay, store.essay(essay))

    @router.put("/essays/{essay}/marks/{mark}")
    def decide(essay: Id, mark: Id, body: Decision) -> EssayDetail:
        """Accept, dismiss or reopen a mark."""

        def edit(stored: Essay) -> None:
            if mark >= len(stored.marks):
                raise GoneError("mark")
            stored.decide(mark, body)

        return detail(essay, store.change(essay, edit))

    @router.post("/essays/{essay}/marks")
    def add_mark(essay: Id, body: NewMark) -> EssayDetail:
        """Add a mark of the teacher's own. It comes last in marks, already accepted."""
        changed = store.change(
            essay, lambda e: e.add(body.start, body.end, body.type, body.correction)
        )
        return detail(essay, changed)

    @router.put("/essays/{essay}/reviewed")
    def set_reviewed(essay: Id, body: Reviewed) -> EssayDetail:
        """Finish or reopen a review. Only a finished essay can become training data."""
        return detail(essay, store.change(essay, lambda stored: stored.finish(body.reviewed)))

    @router.delete("/essays/{essay}", status_code=204)
    def delete_essay(essay: Id) -> None:
        """Erase it, with its decisions."""
        store.delete_essay(essay)

    @router.get("/ignore-list")
    def get_ignore_list() -> IgnoredTerms:
        """The terms that are never flagged in the page or through /v2/check."""
        return IgnoredTerms(terms=store.ignored_terms())

    @router.put("/ignore-list", status_code=204)
    def set_ignore_list(body: IgnoredTerms) -> None:
        """Replace the list. It applies at once to every essay's undecided flags."""
        store.set_ignored_terms(body.terms)

    @router.delete("/everything", status_code=204)
    def delete_everything() -> None:
        """Erase every assignment, and the ignore list."""
        store.delete_everything()

    return router
