"""Keeping a folder's gettext catalogue in step with the texts of its files."""

import ast
import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from autograder.authoring.cases import Mistake
from autograder.authoring.release import notebook_cells
from autograder.authoring.source import read_source
from autograder.files import write_whole
from autograder.settings import read_settings


def untranslated(folder: Path, language: str) -> list[str]:
    return [str(message.id) for message in _updated(folder, language) if message.id and not message.string]


def update_catalogue(folder: Path, language: str) -> None:
    """Add the folder's new texts and drop those that are gone. A reworded one keeps its old translation, as fuzzy."""
    if len(catalogue := _updated(folder, language, suggest=True)):
        content = io.BytesIO()
        write_po(content, catalogue, width=120, omit_header=True, ignore_obsolete=True)
        header = f'msgid ""\nmsgstr "Language: {language}\\nContent-Type: text/plain; charset=UTF-8\\n"\n\n'
        write_whole(folder / f"{language}.po", header + content.getvalue().decode().rstrip() + "\n")


def _updated(folder: Path, language: str, suggest: bool = False) -> Catalog:
    template, catalogue = Catalog(), Catalog(language)
    # A folder inside this one that has a catalogue of its own is left to it.
    others = [path.parent for path in folder.glob(f"*/{language}.po")]
    for file in sorted(path for path in folder.rglob("*") if not any(map(path.is_relative_to, others))):
        for text in _texts(file):
            template.add(text)
    if (path := folder / f"{language}.po").exists():
        catalogue = read_po(io.BytesIO(path.read_bytes()), language)
    catalogue.update(template, no_fuzzy_matching=not suggest)
    for message in catalogue:
        # Babel takes any formula with braces or a percent sign for a format string.
        message.flags &= {"fuzzy"}
        if message.fuzzy and not suggest:
            message.string = ""
    return catalogue


def _texts(file: Path) -> Iterator[str]:
    if file.name.endswith("notebook.py"):
        texts: list[str] = []

        def remember(text: str) -> str:
            texts.append(text)
            return text

        for cell in read_source(file):
            notebook_cells(cell, remember)
            texts += [cell.heading.title, cell.model_answer if cell.heading.question else ""]
        yield from filter(None, texts)
    elif file.name == "mistakes.yml":
        yield from (mistake.hint for mistake in read_settings(file, dict[str, Mistake]).values() if mistake.hint)
    elif method := {".py": "python", ".html": "jinja2.ext:babel_extract"}.get(file.suffix):
        yield from (str(found[1]) for found in extract_from_file(method, file, keywords={"_": None}))
    if file.suffix == ".py":
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.FunctionDef) and node.name.startswith("test_"):
                yield from filter(None, [ast.get_docstring(node)])
