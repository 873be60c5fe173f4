"""The language of the running call. Each folder's texts are translated by the `LANGUAGE.po` catalogue that it holds."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

ENGINE = Path(__file__).parent
SOURCE_LANGUAGE = "en"

_language: ContextVar[str] = ContextVar("language", default=SOURCE_LANGUAGE)
_folders: ContextVar[tuple[Path, ...]] = ContextVar("catalogue_folders", default=())


@contextmanager
def in_language(language: str, folders: Iterable[Path] = ()) -> Iterator[None]:
    """Within this, `_` translates by the engine's catalogue and those of `folders`; a later one wins.

    It holds for the calling thread alone: a thread that is started within it has to enter it too.
    """
    language_before, folders_before = _language.set(language), _folders.set(tuple(folders))
    try:
        yield
    finally:
        _language.reset(language_before)
        _folders.reset(folders_before)


def language() -> str:
    return _language.get()


def _(text: str) -> str:
    return text if language() == SOURCE_LANGUAGE else _translations(language(), _folders.get()).get(text, text)


@cache
def _translations(language: str, folders: tuple[Path, ...]) -> dict[str, str]:
    from babel.messages.pofile import read_po

    translations: dict[str, str] = {}
    for path in filter(Path.exists, (folder / f"{language}.po" for folder in (ENGINE, *folders))):
        with path.open("rb") as file:
            messages = [message for message in read_po(file) if message.string and not message.fuzzy]
        translations |= {str(message.id): str(message.string) for message in messages}
    return translations
