"""The JSON API for students."""

from __future__ import annotations

from fastapi import APIRouter
from pydantic import BaseModel, Field

from cged.server.api.shapes import Id, Key, Named, Renaming
from cged.server.store.store import Store


class KnownStudent(BaseModel):
    id: Key = Field(description="The student_id of another essay in the assignment.")


class Merger(BaseModel):
    into: Key


def routes(store: Store) -> APIRouter:
    router = APIRouter(prefix="/api", tags=["Students"])

    @router.put("/students/{student}", status_code=204)
    def rename_student(student: Id, body: Renaming) -> None:
        """Rename a student, for all their essays in the assignment."""
        store.rename_student(student, body.name, body.was)

    @router.post("/students/{student}/merge", status_code=204)
    def merge_students(student: Id, body: Merger) -> None:
        """Give all of a student's essays to another of the same assignment."""
        store.merge_students(student, body.into)

    @router.put("/essays/{essay}/student", status_code=204)
    def move_essay(essay: Id, body: KnownStudent | Named) -> None:
        """Give an essay to another student, or to a new one with this name."""
        store.move(essay, body.id if isinstance(body, KnownStudent) else body.name)

    return router
