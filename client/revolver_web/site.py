"""Reads the page's files once, into the table that a server answers from."""

import base64
import hashlib
import html
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from string import Template
from types import MappingProxyType

from rcssmin import cssmin
from rjsmin import jsmin

from revolver_shared import __version__
from revolver_shared.names import READ_AS, UNSEEN
from revolver_shared.sentences import LANGUAGES, sentences
from revolver_shared.site import File
from revolver_shared.text import CODE_LENGTH, LONGEST_CHAT
from revolver_shared.wire.encoding import encode

_HERE = Path(__file__).parent
PAGE_SENTENCES = _HERE / "sentences"

_PERSIAN_DIGITS = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")


@cache
def site() -> Mapping[str, File]:
    """The page's files, by path.

    All but the page itself lie in a folder that is named for the release's contents, so that no browser mixes
    two releases. The page names that folder, so its ETag tells an open tab of a new release.
    """
    scripts, markup = _read("scripts/**/*.js"), _read("page/**/*.*")
    generated = _generated_module("".join((*scripts.values(), *markup.values())))
    scripts = {path: jsmin(text) for path, text in scripts.items()} | {"scripts/generated.js": generated}
    styles = {path: cssmin(text) for path, text in _read("styles/*.css").items()}
    texts = {**scripts, **_read("icons/*.svg"), "wall.css": styles.pop("styles/wall.css")}
    texts["styles.css"] = "".join(styles.values())
    release = hashlib.sha256(repr((__version__, texts, markup)).encode()).hexdigest()[:12]
    return MappingProxyType(
        {
            "/": _page(markup, release, [path for path in scripts if not path.endswith("/wall.js")]),
            **{f"/{release}/{path}": File.of(path, text, is_lasting=True) for path, text in texts.items()},
        }
    )


def _read(pattern: str) -> dict[str, str]:
    paths = sorted(path for path in _HERE.glob(pattern) if not path.name.startswith("."))
    return {path.relative_to(_HERE).as_posix(): path.read_text("utf-8") for path in paths}


def _page(markup: Mapping[str, str], folder: str, scripts: list[str]) -> File:
    """The page names every script but the wall's, so that a browser fetches them side by side."""
    loader = jsmin(markup["page/loader.js"])
    text = Template(markup["page/index.html"]).substitute(
        folder=folder,
        loader=loader,
        preloads="".join(f'<link rel="modulepreload" href="{folder}/{path}">' for path in scripts),
        parts="".join(_unindented(text) for path, text in markup.items() if path.startswith("page/parts/")),
        no_script=_in_each_language("page.no_script"),
        title=_in_each_language("page.title"),
        too_old=_in_each_language("page.too_old"),
        not_loaded=_in_each_language("page.not_loaded"),
    )
    digest = base64.b64encode(hashlib.sha256(loader.encode()).digest()).decode()
    return File.of("index.html", text)._replace(inline_scripts=(f"sha256-{digest}",))


def _unindented(markup: str) -> str:
    """Its comments, each of which is a line of its own, are left out too."""
    lines = (line.strip() for line in markup.split("\n"))
    return "\n".join(line for line in lines if line and not line.startswith("<!--"))


def _in_each_language(key: str) -> str:
    """A sentence as markup, for when no script runs that could choose the language."""
    return "".join(
        f'<p lang="{lang}" dir="auto">{html.escape(sentences(lang, PAGE_SENTENCES)[key])}</p>'
        for lang in LANGUAGES
    )


def _generated_module(source: str) -> str:
    """What the page shares with the Python code. `generated.d.ts` has its types."""
    own = sentences("en", PAGE_SENTENCES)
    keys = [*(key for key in sentences("en") if key not in own and _names(source, key)), *own]
    english, persian = ({**sentences(lang), **sentences(lang, PAGE_SENTENCES)} for lang in LANGUAGES)
    exports = {
        "KEYS": keys,
        "SENTENCES": {
            "en": [english[key] for key in keys],
            "fa": [persian[key].translate(_PERSIAN_DIGITS) for key in keys],
        },
        "UNSEEN": UNSEEN,
        "READ_AS": READ_AS,
        "CODE_LENGTH": CODE_LENGTH,
        "LONGEST_CHAT": LONGEST_CHAT,
    }
    return "".join(f"export const {name} = {encode(value).decode()};\n" for name, value in exports.items())


def _names(source: str, key: str) -> bool:
    """Whether the page can ask for a shared sentence: by its key, or by a start of it with the rest added."""
    parts = key.split(".")
    starts = (".".join(parts[:length]) for length in range(1, len(parts) + 1))
    return any(f"`{start}.${{" in source or ("." in start and f'"{start}"' in source) for start in starts)
