"""Write the course as linked static pages, for readers who have no Python."""

import re
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup
from nbconvert import HTMLExporter

from .start import course_files, course_root
from .storage import ClassroomError, write_whole

_MAKER = "mdplib export"
_STYLE = """
main, nav { max-width: 60rem; margin: auto; }
nav { display: flex; gap: 2em; padding: 1em 0; font-family: system-ui, sans-serif; }
nav a { color: var(--jp-content-link-color); }
"""


def export(folder: Path, solutions: bool = True) -> int:
    """Gives the number of pages. Only pages from an earlier export are ever replaced."""
    books = {_page(name): _read(course_root() / name) for name in course_files(solutions)}
    books["index.html"] = _contents(books)
    for path in (folder / name for name in books):
        if path.exists() and f'content="{_MAKER}"'.encode() not in path.read_bytes():
            raise ClassroomError(f"{path} is not a page of the course. Name another folder.")
    exporter = HTMLExporter(exclude_input_prompt=True, exclude_output_prompt=True)
    for name, book in books.items():
        html, _ = exporter.from_notebook_node(book, {"metadata": {"name": _title(book)}})
        write_whole(folder / name, _linked(html, name, list(books)).encode())
    return len(books)


def _page(name: str) -> str:
    return re.sub(r"\.(ipynb|md)(?=#|$)", ".html", name)


def _read(path: Path) -> nbformat.NotebookNode:
    text = path.read_text(encoding="utf-8")
    return nbformat.reads(text, as_version=4) if path.suffix == ".ipynb" else _only_text(text)


def _only_text(markdown: str) -> nbformat.NotebookNode:
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(markdown)])


def _title(book: nbformat.NotebookNode) -> str:
    return book.cells[0].source.partition("\n")[0].lstrip("# ")


def _contents(books: dict[str, nbformat.NotebookNode]) -> nbformat.NotebookNode:
    lines = ["# mdplib", "The explorers are stills here. To move them, run the course in Jupyter."]
    for part, heading in ("notebooks/", "## Lessons"), ("docs/", "## Pages"):
        lines.append(heading)
        for name in (name for name in books if name.startswith(part)):
            extras = {"sheet": "exercises/", "solution": "solutions/"}
            pages = {word: name.replace(part, other) for word, other in extras.items()}
            links = [f" · [{word}]({page})" for word, page in pages.items() if page in books]
            lines.append(f"- [{_title(books[name])}]({name})" + "".join(links))
    return _only_text("\n".join(lines))


def _linked(html: str, name: str, pages: list[str]) -> str:
    soup = BeautifulSoup(html, "html.parser")
    assert soup.head and soup.body
    soup.head.append(soup.new_tag("meta", attrs={"name": "generator", "content": _MAKER}))
    soup.head.append(soup.new_tag("style", string=_STYLE))
    for heading in soup.select("h1[id], h2[id], h3[id]"):  # as the docs' own links spell them
        heading["id"] = str(heading["id"]).lower()
    for link in soup.select("a[href]:not([href*='://'])"):
        page, mark, anchor = _page(str(link["href"])).partition("#")
        link["href"] = page + mark + anchor.lower()
        if page.startswith("../") and page.removeprefix("../") not in pages:
            link.unwrap()  # a solution that was left out
    if name != "index.html":
        soup.body.insert(0, menu := soup.new_tag("nav"))
        menu.append(soup.new_tag("a", href="../index.html", string="Contents"))
    return str(soup)
