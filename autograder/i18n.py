"""The language in use. Each folder's texts are translated by the `LANGUAGE.po` catalogue that it holds."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

ENGINE = Path(__file__).parent
SOURCE_LANGUAGE = "en"

_language = SOURCE_LANGUAGE
_folders: tuple[Path, ...] = ()


def use(language: str, folders: Iterable[Path] = ()) -> None:
    """Speak `language` from now on, with the engine's catalogue and those of `folders`; a later one wins."""
    global _language, _folders
    _language, _folders = language, tuple(folders)


def language() -> str:
    return _language


def _(text: str) -> str:
    return text if _language == SOURCE_LANGUAGE else _translations(_language, _folders).get(text, text)


@cache
def _translations(language: str, folders: tuple[Path, ...]) -> dict[str, str]:
    from babel.messages.pofile import read_po

    translations: dict[str, str] = {}
    for path in filter(Path.exists, (folder / f"{language}.po" for folder in (ENGINE, *folders))):
        with path.open("rb") as file:
            messages = [message for message in read_po(file) if message.string and not message.fuzzy]
        translations |= {str(message.id): str(message.string) for message in messages}
    return translations
