"""The JSON API for what has been learnt from the teacher's decisions."""

from __future__ import annotations

from fastapi import APIRouter
from pydantic import BaseModel, Field

from cged.server.review.marks import Habit
from cged.server.review.places import Place
from cged.server.store.store import Store


class Words(BaseModel):
    before: str
    written: str
    fix: str | None
    after: str


class LearntHabit(Words):
    habit: Habit
    times: int = Field(description="How often it was dismissed, or added.")


def routes(store: Store) -> APIRouter:
    router = APIRouter(prefix="/api/habits", tags=["Habits"])

    @router.get("")
    def list_habits() -> list[LearntHabit]:
        """The marks that are left out, and the corrections that are proposed."""
        return [
            LearntHabit(**place._asdict(), habit=habit, times=times)
            for place, habit, times in store.habits()
        ]

    @router.post("/forget", status_code=204)
    def forget_habit(body: Words) -> None:
        """Forget one, until it is learnt anew. The decisions themselves stay."""
        store.forget(Place(**body.model_dump()))

    @router.delete("", status_code=204)
    def forget_every_habit() -> None:
        """Forget them all."""
        store.forget(None)

    return router
