import pytest

from kingme.web.joining import JoinError, join


def test_a_style_sheet_comes_after_its_imports_and_each_comes_once():
    files = {
        "page.css": '@import "./a.css";\n@import "./b.css";\npage {}\n',
        "a.css": '@import "./b.css";\na {}\n',
        "b.css": "b {}\n",
    }
    assert join("page.css", files.get).split() == ["b", "{}", "a", "{}", "page", "{}"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("export let a;", "export let a"),
        ("export default 1;", "export default"),
        ("var a;", "var a"),
        ('import { a as b } from "./two.js";', "a as b"),
        ('import * as two from "./two.js";', "as two"),
        ('const two = await import("./two.js");', "await import"),
        ('import "../main.js";', "imports itself"),
        ('import { b } from "./two.js";', "no export of its own for b"),
        ("new URL('a.svg', import.meta.url);", "relative address"),
    ],
)
def test_a_module_that_would_change_its_meaning_is_refused(text, cause):
    files = {
        "main.js": 'import "./deep/part.js";',
        "deep/part.js": text,
        "deep/two.js": "export const a = 1, b = 2;",
    }
    with pytest.raises(JoinError, match=cause):
        join("main.js", files.get)


def test_a_page_whose_only_import_cannot_be_joined_is_refused_too():
    with pytest.raises(JoinError, match=r"main\.js"):
        join("main.js", {"main.js": 'import part from "./part.js";'}.get)
