"""The stored notebooks read whole, and nothing in them escapes nbval."""

import re
from decimal import Decimal
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).parents[2]
LESSONS = sorted(ROOT.glob("notebooks/*.ipynb"))
NOTEBOOKS = [
    *LESSONS,
    *sorted(ROOT.glob("solutions/*.ipynb")),
    *sorted(ROOT.glob("exercises/*.ipynb")),
]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def name(path):
    return f"{path.parent.name}/{path.stem}"


def cells(path, kind):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]


def prose(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    return "\n".join(cell.source for cell in cells(path, "markdown"))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=name)
def test_every_cell_is_run_in_order_and_compared(path):
    code = cells(path, "code")
    # nbval compares nothing in a cell that has no execution count.
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert "NBVAL" not in cell.source
        assert not cell.metadata.get("tags")


@pytest.mark.parametrize("path", NOTEBOOKS, ids=name)
def test_outputs_hold_no_warning_widget_or_negative_zero(path):
    for output in (output for cell in cells(path, "code") for output in cell.outputs):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        assert set(output.get("data", {})) <= {"text/plain", "text/html"}
        text = output.get("text") or output.data["text/plain"]
        assert not re.search(r"-0\.0*(?![\d.])", text)


@pytest.mark.parametrize("path", LESSONS, ids=name)
def test_each_lesson_stores_its_explorer_as_a_still(path):
    (cell,) = (cell for cell in cells(path, "code") if "explore(" in cell.source)
    assert cell.outputs[0].data["text/html"].startswith("<img alt=")


@pytest.mark.parametrize("path", NOTEBOOKS + PAGES, ids=name)
def test_links_resolve(path):
    for target in re.findall(r"\]\((?!https://)([^)#]+)", prose(path)):
        assert (path.parent / target).exists(), target


def numbers_shown(path):
    texts = [cell.source for cell in cells(path, "code")]
    for output in (output for cell in cells(path, "code") for output in cell.outputs):
        texts.append(output.get("text") or output.data["text/plain"])
    whole = re.sub(r"(?<=\d),(?=\d{3})", "", "\n".join(texts))
    return set(map(Decimal, re.findall(r"\d*\.?\d+(?:e[-+]?\d+)?", whole)))


def unsupported(text, shown):
    """The numbers with two or more decimals that are not a rounding of any that is shown."""
    missing = []
    for written, percent in re.findall(r"(?<![\w.])(\d[\d,]*\.\d{2,})(?!\d|\.\d)(\\?%)?", text):
        number = Decimal(written.replace(",", ""))
        half = Decimal(5).scaleb(number.as_tuple().exponent - 1)
        scales = (1, 100) if percent else (1,)
        if not any(abs(found * scale - number) <= half for found in shown for scale in scales):
            missing.append(written)
    return missing


def test_a_number_that_has_drifted_is_noticed():
    text = "0.33 and 0.333, or 33.33%, but not 0.34, 1,000.33 or 33.33."
    assert unsupported(text, {Decimal("0.33333")}) == ["0.34", "1,000.33", "33.33"]


@pytest.mark.parametrize("path", LESSONS, ids=name)
def test_each_number_in_the_prose_is_in_the_code_or_its_outputs(path):
    assert unsupported(prose(path), numbers_shown(path)) == []


def test_the_glossary_has_each_korean_term_with_the_lesson_that_defines_it():
    rows = re.findall(r"\| .+ \| (.+) \| .+ \| (\d\d) \|", prose(ROOT / "docs" / "glossary.md"))
    defined = {}
    for path in LESSONS:
        for term in re.findall(r"\*\* \(([^)]*[가-힣][^)]*)\)", prose(path)):
            defined.setdefault(term.replace("*", ""), path.name[:2])
    assert dict(rows) == defined


@pytest.mark.parametrize("path", [path for path in PAGES if "```python" in prose(path)], ids=name)
def test_the_examples_in_the_docs_run(path):
    namespace = {}
    for example in re.findall(r"```python\n(.*?)```", prose(path), flags=re.DOTALL):
        exec(example, namespace)
    assert {"MarkovChain", "MDP"} & set(namespace)
