"""The web pages: feedback for each student, and a report on the class."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from ...draw.charts import bars
from ...draw.picture import beside
from ...draw.svg import safe
from ...markup import note
from ...tasks.judging import Status, keys_of
from ...tasks.sheet import SIGNS
from .. import notebooks
from ..storage import file_name, folded, write_whole
from .marking import Mark
from .tables import Row, written_key

_STYLE = """
:root { color-scheme: light dark }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 56em; margin: 2em auto; padding: 0 1em;
  background: light-dark(#fff, #111); overflow-wrap: anywhere }
h2 { margin-top: 2em } h3 { margin-bottom: .3em } img { max-width: 100% }
table { border-collapse: collapse } pre { white-space: pre-wrap; font: inherit; margin: 0 1em 1em }
th, td { text-align: left; vertical-align: top; padding: 4px 14px 4px 0; overflow-wrap: break-word;
  border-bottom: 1px solid #8884 }
"""
_NEUTRAL = SIGNS[Status.BLANK][1]


def write_feedback(folder: Path, marks: Sequence[Mark], written: dict[str, Row]) -> None:
    by_student: dict[str, list[Mark]] = {}
    for mark in marks:
        if mark.status != "unknown student":
            by_student.setdefault(mark.student.id, []).append(mark)
    taken = Counter(folded(id) for id in by_student)
    for id, own in by_student.items():
        name = file_name(id)
        if taken[folded(id)] > 1 or len(name.encode()) > 200:
            name = f"{name[:40]}-{hashlib.sha256(id.encode()).hexdigest()[:8]}"
        body = "".join(_sheet_feedback(mark, written) for mark in own)
        write_whole(folder / f"{name}.html", _page(f"Feedback for {_named(own[0])}", body))


def _sheet_feedback(mark: Mark, written: dict[str, Row]) -> str:
    html = f"<h2>{_title(mark.lesson)}: {mark.score} of {mark.max_score}</h2>"
    html += f"<p>{safe(mark.advice)}</p>" * bool(mark.advice)
    if not mark.notebook:
        return html
    code = mark.notebook.code
    for cell, trouble in list(mark.troubles.items())[:10]:
        source = code[int(cell) - 1] if cell.isdecimal() and 0 < int(cell) <= len(code) else ""
        begins = source.strip().partition("\n")[0][:70].replace("`", "'")
        html += note(
            f"Code cell {cell} did not finish.", [f"It begins `{begins}`.", trouble], _NEUTRAL
        )
    for number, task in enumerate(mark.tasks, 1):
        html += f"<h3>{number}. {safe(task.title)}</h3>"
        if task.written:
            row = written.get(written_key(mark, task.name), {})
            heading = f"Mark: {row['mark']}." if row.get("mark") else "For your teacher to mark."
            html += f"<pre>{safe(row.get('answer') or 'No answer was found.')}</pre>"
            html += note(heading, [row.get("comment", "")], _NEUTRAL)
        else:
            verdict = mark.verdicts[task.name]
            sign, colour = SIGNS[verdict.status]
            blank = f"After a fresh run, `{task.name}` held no answer."
            message = blank if verdict.status is Status.BLANK else verdict.message
            html += note(f"{sign} {verdict.status.value}.", [message], colour)
    return html


def write_report(path: Path, marks: Sequence[Mark]) -> None:
    body = ""
    for lesson in sorted({mark.lesson for mark in marks}):
        own = [mark for mark in marks if mark.lesson == lesson]
        counts = ", ".join(
            f"{n} {status}" for status, n in Counter(m.status for m in own).most_common()
        )
        body += f"<h2>{_title(lesson)}</h2><p>{safe(counts)}.</p>"
        if graded := [mark for mark in own if mark.verdicts]:
            body += _results(graded)
        notable = [mark for mark in own if mark.status != "graded" or mark.flags or mark.doubtful]
        rows = [(_named(mark), mark.status, " ".join(mark.notes)) for mark in notable]
        body += f"<h3>To look into</h3>{_table(('student', 'status', 'notes'), rows)}" * bool(rows)
    write_whole(path, _page("Class report", body))


def _results(graded: Sequence[Mark]) -> str:
    lesson, most = graded[0].lesson, graded[0].max_score
    tasks = {
        f"{n}. {task.title}": task for n, task in enumerate(graded[0].tasks, 1) if not task.written
    }
    tallies = {
        title: Counter(m.verdicts[task.name].status for m in graded)
        for title, task in tasks.items()
    }
    hardest = sorted(tasks, key=lambda title: tallies[title][Status.RIGHT])
    scores = Counter(mark.score for mark in graded)
    right = {title: tallies[title][Status.RIGHT] for title in hardest}
    html = beside(
        bars(
            right, f"How many of {len(graded)} were right, hardest first", 480, len(graded) + 1e-9
        ),
        bars(
            {f"{n} of {most}": scores[n] for n in range(most, -1, -1)},
            "How many had each score",
            300,
        ),
    ).to_html()
    rows = [(title, *(tallies[title][status] for status in Status)) for title in hardest]
    html += _table(("task", "right", "wrong", "not attempted"), rows)

    made = Counter(
        (title, mark.verdicts[task.name].mistake)
        for mark in graded
        for title, task in tasks.items()
    )
    named = [(title, name, n) for (title, name), n in made.most_common() if name]
    if not named:
        return f"{html}<p>Nobody made a mistake that the checks know by name.</p>"
    told = {
        (t, m.name): m.message
        for t, task in tasks.items()
        for m in keys_of(lesson)[task.name].mistakes
    }
    common = {f"{title.partition('.')[0]}. {name}": n for title, name, n in named}
    html += (
        f"<h3>What to teach again</h3>{bars(common, 'How many made each mistake', 560).to_html()}"
    )
    rows = [(title, name, n, told[title, name].replace("`", "")) for title, name, n in named]
    return html + _table(("task", "mistake", "students", "what they were told"), rows)


def _named(mark: Mark) -> str:
    student = mark.student
    return f"{student.name} ({student.id})" if student.name not in ("", student.id) else student.id


def _title(lesson: str) -> str:
    if not lesson:
        return "No sheet"
    first = notebooks.read(notebooks.blank_path(lesson).read_bytes()).cells[0].source
    return safe(first.partition("\n")[0].lstrip("# ").replace("*", ""))


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join("<tr>" + "".join(f"<td>{safe(cell)}</td>" for cell in row) for row in rows)
    return f"<table><tr>{head}{body}</table>"


def _page(title: str, body: str) -> bytes:
    policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    head += f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
    head += f"<title>{safe(title)}</title><style>{_STYLE}</style>"
    page = f'<!doctype html><html lang="en">{head}<h1>{safe(title)}</h1>{body}</html>'
    return page.encode(errors="replace")
