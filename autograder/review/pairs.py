"""What a comparison finds. Apart from similar.py, so that the server need not import its libraries."""

from pydantic import BaseModel, TypeAdapter


class Pair(BaseModel):
    ids: tuple[str, str]
    # Of the unusual code of the one who has less of it.
    share: float
    # Each one's code in pieces: every second piece is shared.
    pieces: list[list[str]]


PAIRS = TypeAdapter(list[Pair])
