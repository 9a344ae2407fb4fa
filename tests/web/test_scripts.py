"""rjsmin does not parse, and can harm a template that is nested in another. So a real parser checks it."""

import gzip
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import revolver_web
from revolver_web.site import site

ROOT = Path(__file__).parents[2]
TOKENS = """
import { readFileSync } from "node:fs";
import ts from "typescript";
function tokens(node) {
  if (ts.isJSDoc(node)) return [];
  return ts.isToken(node) ? [node.getText()] : [node.kind, ...node.getChildren().flatMap(tokens)];
}
const parsed = (text) => ts.createSourceFile("a.js", text, ts.ScriptTarget.Latest, true).statements;
const texts = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(texts.map((text) => parsed(text).flatMap(tokens))));
"""

pytestmark = pytest.mark.skipif(
    not (shutil.which("node") and (ROOT / "node_modules/typescript").exists()), reason="needs npm install"
)


def tokens(texts):
    command = ["node", "--input-type=module", "--eval", TOKENS]
    return json.loads(subprocess.check_output(command, input=json.dumps(texts).encode(), cwd=ROOT))


def test_each_script_that_is_served_says_what_was_written():
    folder = Path(revolver_web.__file__).parent
    served = {path.split("/", 2)[-1]: gzip.decompress(file.gzipped).decode() for path, file in site().items()}
    written = {
        path.relative_to(folder).as_posix(): path.read_text("utf-8")
        for path in folder.glob("scripts/**/*.js")
    }
    written["loader"] = (folder / "page/loader.js").read_text("utf-8")
    served["loader"] = re.search("<script>(.*?)</script>", served[""], re.DOTALL)[1]
    harmed = ["`${a ? `b, c` : d}`", "`${a ? `b,c` : d}`"]
    *parsed, whole, cut = tokens([*written.values(), *(served[path] for path in written), *harmed])
    assert whole != cut
    pairs = zip(written, parsed, parsed[len(written) :], strict=False)
    assert [path for path, before, after in pairs if before != after] == []
