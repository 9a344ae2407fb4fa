"""Reads the client's files once, into the table that a server answers from."""

import hashlib
import html
import json
import posixpath
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from string import Template
from types import MappingProxyType

from revolver_shared.sentences import LANGUAGES, sentences
from revolver_shared.site import File

_HERE = Path(__file__).parent
PAGE_SENTENCES = _HERE / "sentences"

_PERSIAN_DIGITS = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")


@cache
def site() -> Mapping[str, File]:
    """All but the page lies in a folder that is named for its contents, so no browser mixes two releases."""
    scripts = {path: _bare(text) for path, text in _read("scripts/**/*.js").items()}
    texts = {
        **scripts,
        **_read("icons/*.svg"),
        "styles.css": _bare("".join(_read("styles/*.css").values())),
        **{f"sentences/{lang}.json": _catalogue(lang) for lang in LANGUAGES},
    }
    folder = hashlib.sha256(repr(texts).encode()).hexdigest()[:12]
    page = Template(_read("page/index.html")["page/index.html"]).substitute(
        folder=folder,
        preloads="".join(f'<link rel="modulepreload" href="{folder}/{path}">' for path in _needed(scripts)),
        parts=_bare("".join(_read("page/parts/*").values())),
        no_script=" ".join(
            html.escape(sentences(lang, PAGE_SENTENCES)["page.no_script"]) for lang in LANGUAGES
        ),
    )
    files = {f"/{folder}/{path}": File.of(path, text, is_lasting=True) for path, text in texts.items()}
    return MappingProxyType({"/": File.of("index.html", page, is_lasting=False), **files})


def _read(pattern: str) -> dict[str, str]:
    paths = sorted(path for path in _HERE.glob(pattern) if not path.name.startswith("."))
    return {path.relative_to(_HERE).as_posix(): path.read_text("utf-8") for path in paths}


def _bare(source: str) -> str:
    """Without indentation or lines of comment. The lines stay, so that an error names the right one."""
    comment = r"^ *(?:/\*.*?\*/|<!--.*?-->|//[^\n]*)"
    source = re.sub(comment, lambda found: "\n" * found[0].count("\n"), source, flags=re.M | re.S)
    return re.sub(r"^ +", "", source, flags=re.M)


def _needed(scripts: Mapping[str, str]) -> list[str]:
    """What the first screen imports. Named in the page, they are fetched side by side."""
    needed = ["scripts/main.js"]
    for path in needed:
        for imported in re.findall(r'from "(\..+?)";$', scripts[path], flags=re.M):
            if (found := posixpath.normpath(f"{path}/../{imported}")) not in needed:
                needed.append(found)
    return needed


def _catalogue(lang: str) -> str:
    digits = _PERSIAN_DIGITS if lang == "fa" else {}
    catalogue = {**sentences(lang), **sentences(lang, PAGE_SENTENCES)}
    shown = {key: text.translate(digits) for key, text in catalogue.items()}
    return json.dumps(shown, ensure_ascii=False, separators=(",", ":"))
