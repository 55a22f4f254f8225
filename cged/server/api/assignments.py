"""The JSON API for assignments: adding essays, downloading results, and deleting them."""

from __future__ import annotations

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from cged.intake.reading import Layout, ReadOptions
from cged.reports.wording.labels import Lang
from cged.server import downloads
from cged.server.api import shapes
from cged.server.api.shapes import (
    Added,
    Assignment,
    AssignmentName,
    Id,
    Named,
    PastedText,
    UnreadFile,
)
from cged.server.store.store import Store
from cged.server.uploads import Intake

_BYTES = "application/octet-stream"
_FILE_CONTENT = {"content": {_BYTES: {"schema": {"type": "string", "format": "binary"}}}}


def routes(intake: Intake, store: Store) -> APIRouter:
    router = APIRouter(prefix="/api/assignments", tags=["Assignments"])

    @router.get("")
    def list_assignments() -> list[AssignmentName]:
        """Newest first."""
        return [AssignmentName(id=key, name=name) for key, name in store.assignments().items()]

    @router.post("", status_code=201)
    def create_assignment(body: Named) -> AssignmentName:
        """Start an assignment: the essays that are reported on together."""
        return AssignmentName(id=store.create_assignment(body.name), name=body.name)

    @router.get("/{assignment}")
    def get_assignment(assignment: Id) -> Assignment:
        """Its essays, with those that were not checked."""
        essays = [shapes.summary(*each) for each in store.essays(assignment).items()]
        return Assignment(id=assignment, name=store.assignment_name(assignment), essays=essays)

    @router.put("/{assignment}", status_code=204)
    def rename_assignment(assignment: Id, body: Named) -> None:
        """Rename it."""
        store.rename_assignment(assignment, body.name)

    @router.delete("/{assignment}", status_code=204)
    def delete_assignment(assignment: Id) -> None:
        """Erase it, with its essays and decisions."""
        store.delete_assignment(assignment)

    @router.post("/{assignment}/texts")
    def add_text(assignment: Id, body: PastedText) -> Added:
        """Diagnose one essay, and add it."""
        return shapes.added(intake.text(assignment, body.name, body.text))

    @router.post("/{assignment}/files", openapi_extra={"requestBody": _FILE_CONTENT})
    async def add_file(
        assignment: Id,
        request: Request,
        name: Annotated[str, Query(min_length=1, description="Its name, or path in a folder.")],
        column: Annotated[str | None, Query(description="A sheet's essay column.")] = None,
        id_column: Annotated[str | None, Query(description="A sheet's name column.")] = None,
        layout: Annotated[Layout, Query(description="How to read a text file.")] = "auto",
        root: Annotated[str, Query(description="A leading folder to leave out of names.")] = "",
        only: Annotated[str | None, Query(description="The path of one sheet in a ZIP.")] = None,
    ) -> Added:
        """Diagnose the essays in a file, whose bytes are the body, and add those that are new."""
        # Not a multipart form, which would be spooled into the shared temporary folder.
        data, options = await request.body(), ReadOptions(column, id_column, layout)
        receipt = await run_in_threadpool(
            intake.file, assignment, name, data, options, root=root, only=only
        )
        return shapes.added(receipt)

    @router.post("/{assignment}/unread")
    def add_unread_file(assignment: Id, body: UnreadFile) -> Added:
        """List a file that could not be sent as not checked, so that no report forgets it."""
        return shapes.added(intake.unread(assignment, body.name, body.reason))

    @router.get(
        "/{assignment}/downloads/{kind}", response_class=Response, responses={200: _FILE_CONTENT}
    )
    def download(
        assignment: Id, kind: downloads.Kind, lang: Lang = "en", anonymous: bool = False
    ) -> Response:
        """kind is report, workbook, word-copies, page-copies, corrected or training."""
        name, content = downloads.download(store, assignment, kind, lang, anonymous)
        disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
        return Response(content, media_type=_BYTES, headers={"Content-Disposition": disposition})

    return router
